import type { Names } from "../lib/table.ts";
import type { Call, FileUse } from "./call.ts";
import type { Policy } from "./policy.ts";
import type { Finding, Verdict } from "./verdict.ts";
import type { Workspace } from "./workspace.ts";

export interface Context {
  policy: Policy;
  workspace: Workspace;
}

/** A bare verdict takes its reason from the rule's summary. */
export type Outcome = Verdict | (Pick<Finding, "verdict"> & Partial<Omit<Finding, "rule">>);

/** A file's whole text on both sides of a change. A file that does not exist is empty. */
export interface TextChange {
  path: string;
  before: string;
  after: string;
}

/** A command, or a file tool's call. Paths are relative to the project. */
export type Example =
  string | { command: string; branch?: string } | { read: string } | { write: string; before?: string; after?: string };

export interface Rule {
  /** `pack/name` for a built-in rule. */
  id: string;
  summary: string;
  instead: string;
  examples: { stops: Example[]; passes: Example[] };
  /** The programs that `check` sees; without them it sees every call. */
  programs?: Names;
  /** `--help` spares a call from `check`, unless this is set: the word may be the value of an unknown option. */
  despiteHelp?: boolean;
  check?(call: Call, context: Context): Outcome | Outcome[];
  /** Sees each use of a file, by a file tool (no `call`) or by the shell. */
  checkFile?(use: FileUse, context: Context, call: Call | undefined): Outcome | Outcome[];
  /** Whether `checkText` cares about this file, so that no other is read. */
  watchesText?(path: string, context: Context): boolean;
  checkText?(change: TextChange, context: Context): Outcome | Outcome[];
}

export const defineRule = (rule: Rule): Rule => rule;
