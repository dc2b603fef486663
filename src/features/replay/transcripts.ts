import { transcripts } from "../../clients/extras.ts";
import type { ReadCounts } from "../../clients/protocol/transcripts.ts";
import type { Project } from "../../core/project.ts";
import { type Replay, replay } from "./replay.ts";

export interface ReplayOptions {
  /** Transcripts, or folders of them. By default, this project's own. */
  paths?: string[];
  /** How many distinct calls to keep for each rule. */
  samples?: number;
  onProgress?(bytesRead: number, bytesInAll: number): void;
}

export interface ReplayReport extends Replay, ReadCounts {
  transcripts: number;
}

/** Judges the calls in past Claude Code sessions under `context.policy`, which may be a draft. */
export function replayTranscripts(
  context: Project,
  { paths = [], samples, onProgress }: ReplayOptions = {},
): ReplayReport {
  const files = paths.length > 0 ? transcripts.at(paths) : transcripts.ofProject(context.workspace);
  const bytesInAll = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let bytesRead = 0;
  const past = transcripts.reader(context.workspace.env);
  const calls = past.in(files, (bytes) => {
    bytesRead += bytes;
    onProgress?.(bytesRead, bytesInAll);
  });
  const result = replay(calls, context, samples);
  const { lines, skippedLines, skips, unreadable, repeatedCalls } = past;
  return { transcripts: files.length, lines, skippedLines, skips, unreadable, repeatedCalls, ...result };
}
