import type { CommandTrigger, FileSet, Runnable } from "./policy.ts";
import type { TextChange } from "./rule.ts";

/** A command that must succeed on one work tree's files. */
export type Gate = {
  /** The project's root, in the work tree that the call concerns. */
  root: string;
  /** The files whose change outdates a result. By default, all that git does not ignore. */
  files?: FileSet;
} & (
  | /** The agent runs it. */ { kind: "passed"; commands: CommandTrigger[] }
  | /** The hook runs it. `call` is the command that waits for it. */ ({ kind: "run"; call?: string } & Runnable)
  | /** The hook runs it on a changed file. */ ({ kind: "lint" } & TextChange & Runnable)
);

/** A gate that the hook runs itself. */
export type RunGate = Exclude<Gate, { kind: "passed" }>;

export type GateResult =
  | { passed: true }
  /** `cause` follows the command's name in a sentence, as in "failed with status 1". */
  | { passed: false; cause: string; output?: string; line?: number };

/** What has happened before a call. Asking changes nothing, and runs no gate. */
export interface History {
  /** How the gate went on the files as they are now. Undefined if it has not run on them. */
  resultOf(gate: Gate): GateResult | undefined;
  /** In an example or a past session: the files that were written, which stand in for what git sees today. */
  written?: string[];
}

/** A point in a session that is no call. `changed` holds the files that the ending turn has changed under `root`. */
export type Moment = { kind: "start" } | { kind: "stop"; root: string; changed: string[] };
