import fs from "node:fs";
import path from "node:path";
import { codeOf, messageOf, UserError } from "./errors.ts";

const DRAFT = /^\.rulesmith-draft-(\d+)-\w+$/;
const swept = new Set<string>();

export const cannotWrite = (file: string, error: unknown): UserError =>
  new UserError(
    `Cannot write ${file}: ${messageOf(error)}\nIt is unchanged. Free some space or fix its permissions, then try again.`,
  );

function hasEnded(pid: number): boolean {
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
      // No draft outlasts a synchronous write, so one with this process's id is an earlier process's.
      return pid === process.pid || (pid > 0 && hasEnded(pid));
    });
    for (const name of left) fs.rmSync(path.join(folder, name), { recursive: true, force: true });
    return left.length > 0;
  } catch {
    // Tidying must not fail a write.
    return false;
  }
}

/** A free name for a draft in a folder, whose leftovers are cleared the first time. */
export function draftIn(folder: string): string {
  if (!swept.has(folder)) clearDrafts(folder);
  swept.add(folder);
  // Containers that share a folder can share process ids, and must never rename each other's drafts.
  return path.join(folder, `.rulesmith-draft-${process.pid}-${Math.random().toString(36).slice(2)}`);
}

/** Where a write to `file` lands, even by a link to a file that does not exist yet. */
function targetOf(file: string): string {
  if (fs.statSync(file, { throwIfNoEntry: false })) return fs.realpathSync(file);
  if (!fs.lstatSync(file, { throwIfNoEntry: false })) return file;
  return targetOf(path.resolve(fs.realpathSync(path.dirname(file)), fs.readlinkSync(file)));
}

/** Not write-file-atomic: on a nearly full disk it takes a short write for a whole one, and renames the stump. */
function replace(target: string, content: string | Buffer, mode: number | undefined): void {
  const before = fs.statSync(target, { throwIfNoEntry: false });
  const draft = draftIn(path.dirname(target));
  const permissions = mode ?? (before && before.mode & 0o7777);
  const descriptor = fs.openSync(draft, "wx", permissions);
  try {
    fs.writeFileSync(descriptor, content);
    if (permissions !== undefined) fs.fchmodSync(descriptor, permissions);
    if (before && process.getuid?.() === 0) fs.fchownSync(descriptor, before.uid, before.gid);
    fs.fsyncSync(descriptor);
    fs.renameSync(draft, target);
  } finally {
    fs.closeSync(descriptor);
    fs.rmSync(draft, { force: true });
  }
}

/** Writes all of a user's file or none of it, keeping its mode, its owner and any symbolic link to it. */
export function writeFileAtomic(file: string, content: string | Buffer, mode?: number): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    replace(targetOf(file), content, mode);
  } catch (error) {
    throw cannotWrite(file, error);
  }
}
