import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../lib/errors.ts";
import { unique } from "../../lib/list.ts";
import type { Transcript } from "./transcripts.ts";

/** Earlier versions of Gemini CLI kept a session as one JSON object. */
const TRANSCRIPT_NAME = /\.jsonl$|^session-.*\.json$/;

/** The named files, and every transcript under the named folders. */
export function transcriptsAt(paths: string[]): Transcript[] {
  const files = paths.flatMap((given) => {
    const stats = fs.statSync(given, { throwIfNoEntry: false });
    if (!stats) throw new UserError(`${given} does not exist. Name a transcript (.jsonl), or a folder of them.`, 2);
    return stats.isDirectory() ? filesUnder(path.resolve(given)) : path.resolve(given);
  });
  return unique(files).map((file) => {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return { file, bytes: stats?.size ?? 0, modified: stats?.mtimeMs ?? 0 };
  });
}

/** The transcripts under a client's folder, which need not exist. */
export const transcriptsUnder = (folder: string): Transcript[] =>
  fs.existsSync(folder) ? transcriptsAt([folder]) : [];

function filesUnder(folder: string): string[] {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  return entries.flatMap((entry) => {
    const file = path.join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(file) : TRANSCRIPT_NAME.test(entry.name) && !entry.isFIFO() ? file : [];
  });
}
