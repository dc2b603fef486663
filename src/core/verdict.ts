import type { ToolUse } from "./action.ts";
import type { Call, FileUse } from "./call.ts";
import type { RunGate } from "./gate.ts";

export const VERDICTS = ["pass", "warn", "ask", "deny"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const strictness = (verdict: Verdict): number => VERDICTS.indexOf(verdict);

/** Whether a call is kept from running, at least until the person agrees. */
export const isStop = ({ verdict }: { verdict: string }): boolean => verdict === "deny" || verdict === "ask";

/** One rule's objection to one part of an action. */
export interface Finding {
  verdict: Exclude<Verdict, "pass">;
  rule: string;
  /** What the part would do, as a sentence with no full stop. */
  reason: string;
  /** A way forward that is not a way around. */
  instead: string;
  /** What it is about, which is also what an exception can name. `path` is absolute. */
  command?: string;
  path?: string;
  line?: number;
  host?: string;
  tool?: string;
  /** An ordinary call without the words that vary, such as `git commit --no-verify`. */
  like?: string;
  /** What a gate printed. It is shown, and never logged. */
  output?: string;
  /** The finding stands only if this gate fails, and it has yet to run. */
  gate?: RunGate;
  /** The folder whose checkpoint will hold the work at stake, which makes the question needless. */
  savedIn?: string;
}

export interface Decision {
  verdict: Verdict;
  /** Strictest first. */
  findings: Finding[];
  /** Questions that fall away once their work is saved for `undo`. The verdict assumes that it will be. */
  saves: Finding[];
  /** Findings that wait for their `gate` to be run. The verdict assumes that it will pass. */
  pending: Finding[];
  /** Files whose new text is not known yet, and must be checked once the call has run. */
  recheck: string[];
  /** How a command was read. */
  calls: readonly Call[];
  /** What a file tool would do. */
  files: readonly FileUse[];
  tool?: ToolUse;
  /** The action is known to change no file, so it needs no checkpoint. */
  readOnly: boolean;
}
