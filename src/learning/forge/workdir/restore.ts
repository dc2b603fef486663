import fs from "node:fs";
import path from "node:path";

const lstat = (file: string): fs.Stats | undefined => fs.lstatSync(file, { throwIfNoEntry: false });

/** By the quick test that git and rsync use. A folder's entries are compared apart. */
function isSame(original: string, copy: string): boolean {
  const [before, now] = [lstat(original), lstat(copy)];
  if (!before || before.mode !== now?.mode) return false;
  if (before.isSymbolicLink()) return fs.readlinkSync(original) === fs.readlinkSync(copy);
  return before.isDirectory() || (before.size === now.size && before.mtimeMs === now.mtimeMs && now.nlink === 1);
}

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
      fs.cpSync(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    } else if (entry.isDirectory()) restoreCopy(from, to);
  }
}
