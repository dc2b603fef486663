import type { Policy, UserRule } from "../core/policy.ts";
import { messageOf, UserError } from "../lib/errors.ts";
import type { Folders } from "../lib/glob/file-glob.ts";
import { compileRule } from "./compile-rule.ts";
import { DEFAULT_POLICY } from "./defaults.ts";
import { type CompileOptions, type Layer, readLayer } from "./layer.ts";
import { merge } from "./merge.ts";
import type { Source } from "./read-yaml.ts";
import { RULE_SCHEMA } from "./schema.ts";
import { validate } from "./validate.ts";

export interface Sources {
  project?: Source;
  personal?: Source;
}

/** The policy that these texts make. One that cannot be read sets `problem`, and the other still holds for reads. */
export function compilePolicy({ project, personal }: Sources, options: CompileOptions): Policy {
  let problem: string | undefined;
  const read = (source: Source | undefined): Layer => {
    try {
      return readLayer(source, options);
    } catch (error) {
      problem ??= messageOf(error);
      return readLayer(undefined, options);
    }
  };
  try {
    return { ...merge(read(personal), read(project), options), problem };
  } catch (error) {
    return { ...DEFAULT_POLICY, problem: messageOf(error) };
  }
}

/** One entry of `rules`, from anywhere, checked and compiled. A fault in it is a `UserError`. */
export function compileDraftRule(entry: unknown, folders: Folders): UserRule {
  try {
    return compileRule(validate(RULE_SCHEMA, entry), folders);
  } catch (error) {
    throw new UserError(messageOf(error), 2);
  }
}
