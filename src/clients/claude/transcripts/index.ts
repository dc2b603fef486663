import type { Transcripts } from "../../protocol/transcripts.ts";
import { projectTranscripts, transcriptFolder, transcriptsAt } from "./files.ts";
import { PastCalls } from "./past-calls.ts";

export const claudeTranscripts: Transcripts = {
  folder: transcriptFolder,
  ofProject: projectTranscripts,
  at: transcriptsAt,
  reader: (env) => new PastCalls(env),
};
