import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../model/errors.ts";

/** Not write-file-atomic: on a nearly full disk it takes a short write for a whole one, and renames the stump. */
function replace(file: string, content: string | Buffer, mode: number | undefined): void {
  const before = fs.statSync(file, { throwIfNoEntry: false });
  const target = before ? fs.realpathSync(file) : file;
  const draft = `${target}.${process.pid}`;
  const permissions = mode ?? (before && before.mode & 0o7777);
  const descriptor = fs.openSync(draft, "w", permissions);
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
export function writeWhole(file: string, content: string | Buffer, mode?: number): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    replace(file, content, mode);
  } catch (error) {
    throw new UserError(
      `Cannot write ${file}: ${messageOf(error)}\nIt is unchanged. Free some space or mend its permissions, then try again.`,
    );
  }
}
