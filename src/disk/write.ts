import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { messageOf, UserError } from "../model/errors.ts";

/** Writes all of a user's file or none of it, keeping its mode and any symbolic link to it. */
export function writeWhole(file: string, content: string | Buffer, mode?: number): void {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    writeFileAtomic.sync(file, content, mode === undefined ? {} : { mode });
  } catch (error) {
    throw new UserError(
      `Cannot write ${file}: ${messageOf(error)}\nIt is unchanged. Free some space or mend its permissions, then try again.`,
    );
  }
}
