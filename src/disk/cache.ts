import fs from "node:fs";
import path from "node:path";

/** Writes a file that can be made again, with no library to load. A failure only costs time, so it is not an error. */
export function writeCache(file: string, content: string | Buffer): boolean {
  const draft = `${file}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, content, { mode: 0o600 });
    fs.renameSync(draft, file);
    return true;
  } catch {
    if (fs.existsSync(draft)) fs.rmSync(draft, { force: true });
    return false;
  }
}
