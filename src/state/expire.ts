import fs from "node:fs";
import { DAY_MS } from "../lib/time.ts";

const KEEP_MS = 7 * DAY_MS;

/** Removes those of a session's files that have not been written for a week. */
export function removeExpired(files: string[]): void {
  for (const file of files) {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > KEEP_MS) fs.rmSync(file, { recursive: true, force: true });
  }
}
