import type { ReadCounts } from "../clients/protocol/transcripts.ts";
import type { ReadingOptions } from "../features/replay/transcripts.ts";
import { counted, printable } from "../lib/text.ts";

const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** On a terminal, shows how far `work` has read, and clears the line afterwards. */
export function withProgress<Result>(verb: string, work: (options: ReadingOptions) => Result): Result {
  if (!process.stderr.isTTY) return work({});
  let drawn = Date.now();
  const result = work({
    onProgress(bytesRead, bytesInAll) {
      if (Date.now() - drawn < REDRAW_MS) return;
      drawn = Date.now();
      const [read, all] = [bytesRead, Math.max(bytesRead, bytesInAll)].map((bytes) => Math.ceil(bytes / 2 ** 20));
      process.stderr.write(`${CLEAR_LINE}${verb}: ${read} of ${all} MB`);
    },
  });
  process.stderr.write(CLEAR_LINE);
  return result;
}

/** What could not be read of the transcripts. */
export const skippedNotes = ({ skippedLines, lines, skips, unreadable }: ReadCounts): string[] =>
  [
    `Skipped ${skippedLines} of ${counted(lines, "line")}${skippedLines > 0 ? ":" : "."}`,
    ...skips.map(({ transcript, line, reason }) => `  ${transcript}:${line}: ${reason}`),
    ...(skippedLines > skips.length ? ["  …"] : []),
    ...unreadable.map(({ transcript, reason }) => `Cannot read ${transcript}: ${reason}`),
  ].map(printable);
