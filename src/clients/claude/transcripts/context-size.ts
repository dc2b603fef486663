import fs from "node:fs";
import { parseJson } from "../../../lib/read.ts";
import { linesFromEnd } from "./tail.ts";

interface TranscriptLine {
  type?: string;
  subtype?: string;
  isSidechain?: boolean;
  isApiErrorMessage?: boolean;
  message?: { model?: string; usage?: Record<string, unknown> };
}

const WORTH_PARSING = /"usage"|compact_boundary"/;
const BOUNDARIES = ["compact_boundary", "microcompact_boundary"];
const CONTEXT_FIELDS = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];

function tokensIn(line: TranscriptLine | undefined): number | undefined {
  if (!line || line.isSidechain) return undefined;
  if (line.type === "system" && BOUNDARIES.includes(line.subtype ?? "")) return 0;
  if (line.type !== "assistant" || line.isApiErrorMessage || line.message?.model === "<synthetic>") return undefined;
  const counts = CONTEXT_FIELDS.map((field) => line.message?.usage?.[field]).filter((n) => typeof n === "number");
  return counts.reduce((sum, count) => sum + count, 0) || undefined;
}

/** The tokens in the main thread's context: 0 straight after a compaction, undefined when the transcript does not say. */
export function contextSize(transcript: string): number | undefined {
  if (!fs.statSync(transcript, { throwIfNoEntry: false })?.isFile()) return undefined;
  for (const text of linesFromEnd(transcript, WORTH_PARSING)) {
    // The client may be halfway through writing the last line.
    const tokens = tokensIn(parseJson(text.trim()));
    if (tokens !== undefined) return tokens;
  }
  return undefined;
}
