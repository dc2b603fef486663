import fs from "node:fs";
import path from "node:path";
import { codeOf, messageOf, UserError } from "./errors.ts";

const DRAFT = /^\.rulesmith-draft-(\d+)-\w+$/;
const swept = new Set<string>();

/** A path for a draft. Containers that share a folder can share process ids, and must never rename each other's drafts. */
export const draftIn = (folder: string): string =>
  path.join(folder, `.rulesmith-draft-${process.pid}-${Math.random().toString(36).slice(2)}`);

export const cannotWrite = (file: string, error: unknown): UserError =>
  new UserError(
    `Cannot write ${file}: ${messageOf(error)}\nIt is unchanged. Free some space or fix its permissions, then try again.`,
  );

export function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** Removes the drafts that killed processes left in a folder, and says whether there were any. */
export function clearDrafts(folder: string): boolean {
  try {
    const left = fs.readdirSync(folder).filter((name) => {
      const pid = Number(DRAFT.exec(name)?.[1]);
      // No draft outlasts a synchronous write, so a draft with this process's id was left by an earlier process.
      return pid === process.pid || (pid > 0 && hasEnded(pid));
    });
    for (const name of left) fs.rmSync(path.join(folder, name), { recursive: true, force: true });
    return left.length > 0;
  } catch {
    // Tidying must not fail a write.
    return false;
  }
}

/**
 * Has `makeDraft` make a file, link or folder beside `target`, then renames it into place, so that a reader sees all
 * of it or none. Not write-file-atomic: on a nearly full disk that takes a short write for a whole one.
 */
export function replaceAtomically(target: string, makeDraft: (draft: string) => void): void {
  const folder = path.dirname(target);
  fs.mkdirSync(folder, { recursive: true });
  if (!swept.has(folder)) clearDrafts(folder);
  swept.add(folder);
  const draft = draftIn(folder);
  try {
    makeDraft(draft);
    fs.renameSync(draft, target);
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    throw error;
  }
}

/** Where a write to `file` lands, even by a link to a file that does not exist yet. */
function followLinks(file: string): string {
  if (fs.statSync(file, { throwIfNoEntry: false })) return fs.realpathSync(file);
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return file;
  return followLinks(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}

/** Writes a draft through to the disk, with the mode and owner of the file that it will replace. */
function writeDraft(draft: string, content: string | Buffer, before?: fs.Stats, mode?: number): void {
  const permissions = mode ?? (before && before.mode & 0o7777);
  const descriptor = fs.openSync(draft, "wx", permissions);
  try {
    fs.writeFileSync(descriptor, content);
    if (permissions !== undefined) fs.fchmodSync(descriptor, permissions);
    if (before && process.getuid?.() === 0) fs.fchownSync(descriptor, before.uid, before.gid);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Writes all of a user's file or none of it, keeping its mode, its owner and any symbolic link to it. */
export function writeFileAtomic(file: string, content: string | Buffer, mode?: number): void {
  try {
    const target = followLinks(file);
    const before = fs.statSync(target, { throwIfNoEntry: false });
    replaceAtomically(target, (draft) => writeDraft(draft, content, before, mode));
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

/** Makes a folder that git ignores, whatever the project's own ignore files say, and gives its path. */
export function ensureIgnoredFolder(folder: string): string {
  const ignore = path.join(folder, ".gitignore");
  // A kill or a full disk may have left the ignore file empty.
  if (!fs.statSync(ignore, { throwIfNoEntry: false })?.size) {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(ignore, "*\n");
  }
  return folder;
}
