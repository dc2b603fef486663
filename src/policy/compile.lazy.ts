import type { Policy, UserRule } from "../core/policy.ts";
import { messageOf, UserError } from "../lib/errors.ts";
import type { Folders } from "../lib/glob/file-glob.ts";
import { compileRule } from "./compile-rule.ts";
import { foldLayers } from "./fold.ts";
import { defaultLayer, type Layer } from "./layer.ts";
import { type PolicySource, type Reader, readLayers } from "./read-layers.ts";
import { RULE_SCHEMA } from "./rule-schema.ts";
import { validate } from "./validate.ts";

export interface CompileInput extends Reader {
  /** A plugin's comes first, since a project may name its rules. */
  sources: PolicySource[];
}

/** The policy, or why it cannot be read: the file, line and cause. `fallback` is made of the other layers. */
export type PolicyResult = { policy: Policy } | { error: string; fallback: Policy };

/** The layers of each source that can be read, and the first error. */
function readSources(input: CompileInput): { layers: Layer[]; error?: string } {
  const layers: Layer[] = [];
  let error: string | undefined;
  for (const source of input.sources) {
    const before = source.trust === "project" ? layers.filter(({ trust }) => trust === "plugin") : [];
    try {
      layers.push(...readLayers(source, before, input));
    } catch (cause) {
      error ??= messageOf(cause);
    }
  }
  return { layers, error };
}

/** The plugin, the project's packs, the person, and last the project's own file. */
function rankOf({ trust, from }: Layer): number {
  return trust === "project" ? (from ? 1 : 3) : trust === "person" ? 2 : 0;
}

export function compilePolicy(input: CompileInput): PolicyResult {
  const { layers, error } = readSources(input);
  const ordered = layers.toSorted((a, b) => rankOf(a) - rankOf(b));
  const policy = foldLayers([defaultLayer(input), ...ordered], input.builtIns);
  return error === undefined ? { policy } : { error, fallback: policy };
}

/** Every rule that the policy files hold, whether it is on or off. */
export const writtenRules = (input: CompileInput): UserRule[] =>
  readSources(input).layers.flatMap(({ rules }) => rules);

/** Checks and compiles an entry of `rules` that is in no file yet. An invalid entry is a `UserError`. */
export function compileDraftRule(entry: unknown, folders: Folders): UserRule {
  try {
    return compileRule(validate(RULE_SCHEMA, entry), { origin: "draft", trust: "project" }, folders);
  } catch (error) {
    throw new UserError(messageOf(error), 2);
  }
}
