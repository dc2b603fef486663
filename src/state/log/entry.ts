import type { HookEvent } from "../../core/event.ts";
import type { Finding, Verdict } from "../../core/verdict.ts";

export const LOG_VERSION = 1;

/** In the state folder: the file being written, the full ones before it, and one marker for each hook that has fired. */
export const LIVE_FILE = "log.jsonl";
export const FULL_FILE = /^log-\d+-\d+\.jsonl$/;
export const FIRED_PREFIX = "fired.";
/** It is there while sending the log fails, and holds the cause. */
export const UNSENT_FILE = "log-unsent.txt";

/** Events of this session are a check of the install, not an agent's work, and leave no trace. */
export const PROBE_SESSION = "rulesmith-probe";

/** A finding with its secrets masked. `path` is relative where it lies in the project. */
export type LoggedFinding = Omit<Finding, "instead" | "savedIn" | "output" | "gate">;

/** One line of the log. */
export interface StoredEntry {
  v: typeof LOG_VERSION;
  /** ISO 8601, in UTC. */
  time: string;
  agent: string;
  event: HookEvent["kind"] | "undo";
  session?: string;
  callId?: string;
  /** The client's own timestamp, which is the same in every hook of one call. */
  raisedAt?: number;
  /** Tells one installed hook from another that saw the same call. */
  via: string;
  /** The same in both entries, should the resident process and a fresh one each log a call. */
  request?: string;
  /** `fault`: the hook itself failed, for the reason in `subject`. */
  verdict: Verdict | "fault";
  /** The call in brief, with no arguments: `git status, grep` or `change src/app.ts`. */
  subject: string;
  /** Strictest first. */
  findings?: LoggedFinding[];
  /** Questions that were not asked, because the work was saved for `undo`. */
  saves?: LoggedFinding[];
  /** The names of the secrets that were masked in a tool's output. */
  masked?: string[];
  /** On an `ask` before a call, and on the entry after it which says that the call then ran. */
  question?: string;
}
