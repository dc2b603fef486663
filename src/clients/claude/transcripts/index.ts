import type { TranscriptFormat } from "../../protocol/transcripts.ts";
import { entryReader } from "./entries.ts";
import { projectTranscripts, transcriptFolder } from "./files.ts";

export const claudeTranscripts: TranscriptFormat = {
  folder: transcriptFolder,
  ofProject: projectTranscripts,
  recognises: (entry) => entry.has("type") && ["message", "cwd", "data"].some((key) => entry.has(key)),
  open: (_file, facts, env) => entryReader(facts, env),
};
