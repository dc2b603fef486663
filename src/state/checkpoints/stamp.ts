import type fs from "node:fs";

/** The coarsest clock of any disk in use, in milliseconds. */
const COARSE_TICK = 2000;
const FINE_TICK = 20;

/** A text that changes whenever a file does. A file changed so lately that a second change might not show gets a new one each time. */
export function stampOf(stats: fs.Stats | undefined): string {
  if (!stats) return "-";
  const { ino, size, mtimeMs, ctimeMs } = stats;
  const isRecent = Math.abs(Date.now() - ctimeMs) < (ctimeMs % 10 === 0 ? COARSE_TICK : FINE_TICK);
  return isRecent ? `${Math.random()}` : `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}
