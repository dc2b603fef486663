import path from "node:path";
import type { Policy, Trust, UserRule } from "../core/policy.ts";
import { messageOf, UserError } from "../lib/errors.ts";
import type { Folders } from "../lib/glob/file-glob.ts";
import { compileRule } from "./compile-rule.ts";
import { foldLayers } from "./fold.ts";
import { compileLayer, defaultLayer, type Layer, type LayerOptions } from "./layer.ts";
import { readYaml } from "./read-yaml.ts";
import { RULE_SCHEMA } from "./rule-schema.ts";
import { validate } from "./validate.ts";

export interface CompileInput extends LayerOptions {
  /** The layers after the defaults, in order, each with the names that its file may have. */
  sources: { trust: Trust; files: string[] }[];
  /** The only way to the disk, so that a cache can list what was read. Undefined means that there is no such file. */
  read(file: string): string | undefined;
}

/** The policy, or why it cannot be read: the file, line and cause. `fallback` is made of the other layers. */
export type PolicyResult = { policy: Policy } | { error: string; fallback: Policy };

function readLayer({ trust, files }: CompileInput["sources"][number], input: CompileInput): Layer[] {
  const [source, twin] = files.flatMap((file) => {
    const text = input.read(file);
    return text === undefined ? [] : { file, text };
  });
  if (!source) return [];
  if (twin) {
    throw new Error(`${twin.file}:1: There is a ${path.basename(source.file)} beside it. Merge the two, and keep one.`);
  }
  return [readYaml(source, (data) => compileLayer(data, source.file, trust, input))];
}

export function compilePolicy(input: CompileInput): PolicyResult {
  let error: string | undefined;
  const layers = input.sources.flatMap((source) => {
    try {
      return readLayer(source, input);
    } catch (cause) {
      error ??= messageOf(cause);
      return [];
    }
  });
  const policy = foldLayers([defaultLayer(input), ...layers], input.builtIns);
  return error === undefined ? { policy } : { error, fallback: policy };
}

/** Every rule that the policy files hold, whether it is on or off. */
export const writtenRules = (input: CompileInput): UserRule[] =>
  input.sources.flatMap((source) => readLayer(source, input)).flatMap(({ rules }) => rules);

/** Checks and compiles an entry of `rules` that is in no file yet. An invalid entry is a `UserError`. */
export function compileDraftRule(entry: unknown, folders: Folders): UserRule {
  try {
    return compileRule(validate(RULE_SCHEMA, entry), "draft", folders);
  } catch (error) {
    throw new UserError(messageOf(error), 2);
  }
}
