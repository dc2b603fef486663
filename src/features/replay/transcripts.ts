import { projectTranscripts, transcriptsAt } from "../../clients/claude/transcripts/files.ts";
import { PastCalls } from "../../clients/claude/transcripts/past-calls.ts";
import type { Project } from "../../core/project.ts";
import { type Replay, replay } from "./replay.ts";

export interface ReplayOptions {
  /** Transcripts, or folders of them. By default, this project's own. */
  paths?: string[];
  /** How many distinct calls to keep for each rule. */
  samples?: number;
  onProgress?(bytesRead: number, bytesInAll: number): void;
}

export interface ReplayReport
  extends Replay,
    Pick<PastCalls, "lines" | "skippedLines" | "skips" | "unreadable" | "repeatedCalls"> {
  transcripts: number;
}

/** Judges the calls in past Claude Code sessions under `context.policy`, which may be a draft. */
export function replayTranscripts(
  context: Project,
  { paths = [], samples, onProgress }: ReplayOptions = {},
): ReplayReport {
  const transcripts = paths.length > 0 ? transcriptsAt(paths) : projectTranscripts(context.workspace);
  const bytesInAll = transcripts.reduce((sum, { bytes }) => sum + bytes, 0);
  let bytesRead = 0;
  const past = new PastCalls(context.workspace.env);
  const calls = past.in(transcripts, (bytes) => {
    bytesRead += bytes;
    onProgress?.(bytesRead, bytesInAll);
  });
  const result = replay(calls, context, samples);
  const { lines, skippedLines, skips, unreadable, repeatedCalls } = past;
  return { transcripts: transcripts.length, lines, skippedLines, skips, unreadable, repeatedCalls, ...result };
}
