import type { Action } from "../../core/action.ts";
import type { Env, Workspace } from "../../core/workspace.ts";
import type { Payload } from "./payload.ts";

/** `failed`: it ran, and ended badly. `refused`: the person said no. `blocked`: a hook or the client stopped it. */
export type CallOutcome = "ran" | "failed" | "refused" | "blocked";

/** One thing that a transcript records, in no client's words. Paths are those of the machine that recorded it. */
export type Recorded =
  | { kind: "call"; id?: string; actions: Action[] }
  /** `error` is what a command that failed has printed. */
  | { kind: "result"; id: string; outcome: CallOutcome; error?: string }
  /** What the person typed: never a tool's output, a subagent's prompt or text that the client added. */
  | { kind: "typed"; id?: string; text: string }
  | { kind: "interrupt" };

/** What a transcript has said so far of its session. A reader keeps it up to date. */
export interface TranscriptFacts {
  /** A subagent has its parent's. */
  session?: string;
  /** Where the session began, which tells the project. */
  startDir?: string;
  branch?: string;
  /** ISO 8601. */
  time?: string;
}

export type PastEvent = Recorded &
  TranscriptFacts & { session: string; startDir: string; transcript: string; line: number };
export type PastCall = PastEvent & { kind: "call" };

export interface Transcript {
  file: string;
  bytes: number;
  /** When it was last written, in milliseconds. */
  modified: number;
  /** Its folder's name leaves the project in doubt, so only sessions that began under this folder count. */
  onlyWithin?: string;
}

/** What a reader met besides events. */
export interface ReadCounts {
  lines: number;
  skippedLines: number;
  /** The first few of the skipped lines. */
  skips: { transcript: string; line: number; reason: string }[];
  unreadable: { transcript: string; reason: string }[];
  /** A resumed session repeats earlier lines, and a subagent's calls show in its parent's progress too. */
  repeatedCalls: number;
}

/** Where a client keeps past sessions, and how to read them. */
export interface TranscriptFormat {
  folder(workspace: Workspace): string;
  ofProject(workspace: Workspace): Transcript[];
  /** Whether a file with this first entry is the client's. */
  recognises(entry: Payload): boolean;
  /** Gives the function that reads each entry of one file in turn. */
  open(file: string, facts: TranscriptFacts, env: Env): (entry: Payload) => Iterable<Recorded>;
}

/** The texts of a message's content, which is one text or a list of parts. */
export const textsOf = (content: unknown): string[] =>
  [content].flat().flatMap((part) => {
    const text = typeof part === "string" ? part : (part as { text?: unknown } | undefined)?.text;
    return typeof text === "string" ? text : [];
  });
