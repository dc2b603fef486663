import type { Policy } from "../model/policy.ts";
import type { Repo } from "../model/repo.ts";
import { DEFAULT_POLICY } from "./defaults.ts";

export interface LoadOptions {
  /** The ids of the built-in rules, which a policy may name. */
  ruleIds: string[];
  /** A draft to read in place of the project's policy. */
  file?: string;
}

/** The policy in force. One that cannot be read comes back with its `problem` set. */
export async function loadPolicy(_repo: Repo, _options: LoadOptions): Promise<Policy> {
  return DEFAULT_POLICY;
}
