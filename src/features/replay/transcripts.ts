import { TRANSCRIPT_FORMATS } from "../../clients/extras.ts";
import { transcriptsAt } from "../../clients/protocol/transcript-files.ts";
import { TranscriptReader } from "../../clients/protocol/transcript-reader.ts";
import type { PastEvent, ReadCounts, Transcript } from "../../clients/protocol/transcripts.ts";
import type { Project } from "../../core/project.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Replay, replay } from "./replay.ts";

/** The transcripts at these paths, or with none, this project's own in every client. */
export const findTranscripts = (paths: string[], workspace: Workspace): Transcript[] =>
  paths.length > 0 ? transcriptsAt(paths) : TRANSCRIPT_FORMATS.flatMap((format) => format.ofProject(workspace));

/** Where `findTranscripts` has looked, for a message. */
export const searchedPlaces = (paths: string[], workspace: Workspace): string =>
  (paths.length > 0 ? paths : TRANSCRIPT_FORMATS.map((format) => format.folder(workspace))).join(", ");

export interface ReadingOptions {
  onProgress?(bytesRead: number, bytesInAll: number): void;
  /** Reading ends at this time, in milliseconds. */
  deadline?: number;
}

/** The events of transcripts, one at a time. `counts` is complete once they have all been taken. */
export function readTranscripts(
  files: Transcript[],
  { env }: Workspace,
  { onProgress, deadline }: ReadingOptions = {},
): { events: Iterable<PastEvent>; counts: ReadCounts } {
  const bytesInAll = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let bytesRead = 0;
  const onRead = (bytes: number): void => {
    bytesRead += bytes;
    onProgress?.(bytesRead, bytesInAll);
  };
  const reader = new TranscriptReader(TRANSCRIPT_FORMATS, env);
  return { events: reader.events(files, { onRead, deadline }), counts: reader.counts };
}

export interface ReplayReport extends Replay, ReadCounts {
  transcripts: number;
}

/** Judges the calls in past sessions under `context.policy`, which may be a draft. */
export function replayTranscripts(
  files: Transcript[],
  context: Project,
  options: ReadingOptions & { samples?: number },
): ReplayReport {
  const { events, counts } = readTranscripts(files, context.workspace, options);
  const result = replay(events, context, options.samples);
  return { transcripts: files.length, ...counts, ...result };
}
