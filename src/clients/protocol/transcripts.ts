import type { Action } from "../../core/action.ts";
import type { Env, Workspace } from "../../core/workspace.ts";

/** A tool call that a transcript records. Its paths are those of the machine that recorded it. */
export interface PastCall {
  actions: Action[];
  /** Where its session began, which tells the project. */
  startDir: string;
  branch?: string;
  /** ISO 8601. */
  time?: string;
  transcript: string;
  line: number;
}

export interface Transcript {
  file: string;
  bytes: number;
  /** Its folder's name leaves the project in doubt, so only sessions that began under this folder count. */
  onlyWithin?: string;
}

/** What a reader met besides calls. */
export interface ReadCounts {
  lines: number;
  skippedLines: number;
  /** The first few of the skipped lines. */
  skips: { transcript: string; line: number; reason: string }[];
  unreadable: { transcript: string; reason: string }[];
  /** A resumed session repeats earlier lines, and a subagent's calls show in its parent's progress too. */
  repeatedCalls: number;
}

/** Where a client keeps past sessions, and how to read their tool calls. */
export interface Transcripts {
  folder(workspace: Workspace): string;
  ofProject(workspace: Workspace): Transcript[];
  /** The named files, and the transcripts under the named folders. */
  at(paths: string[]): Transcript[];
  reader(
    env: Env,
  ): ReadCounts & { in(transcripts: Transcript[], onRead?: (bytes: number) => void): Generator<PastCall> };
}
