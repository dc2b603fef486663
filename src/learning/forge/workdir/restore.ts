import fs from "node:fs";
import path from "node:path";

const lstat = (file: string): fs.Stats | undefined => fs.lstatSync(file, { throwIfNoEntry: false });

/** Compares size and time, as git and rsync do. A folder's entries are compared by the caller. */
function isSame(original: string, copy: string): boolean {
  const [before, now] = [lstat(original), lstat(copy)];
  if (!before || before.mode !== now?.mode) return false;
  if (before.isSymbolicLink()) return fs.readlinkSync(original) === fs.readlinkSync(copy);
  // Node copies a time only to the millisecond.
  const isSameTime = Math.abs(before.mtimeMs - now.mtimeMs) <= 1;
  return before.isDirectory() || (before.size === now.size && isSameTime && now.nlink === 1);
}

/** Keeps modes, times and links. `fs.promises.cp` would take four times as long. */
export const copyExactly = (from: string, to: string): void =>
  fs.cpSync(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });

/** Makes a used copy of a folder equal to it again. In a large project that is far quicker than a new copy. */
export function restoreCopy(original: string, copy: string): void {
  const entries = fs.readdirSync(original, { withFileTypes: true });
  const names = new Set(entries.map(({ name }) => name));
  const discard = (name: string): void => fs.rmSync(path.join(copy, name), { recursive: true, force: true });
  for (const name of fs.readdirSync(copy)) if (!names.has(name)) discard(name);
  for (const entry of entries) {
    const [from, to] = [path.join(original, entry.name), path.join(copy, entry.name)];
    if (!isSame(from, to)) {
      discard(entry.name);
      copyExactly(from, to);
    } else if (entry.isDirectory()) restoreCopy(from, to);
  }
}
