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

/**
 * For a cache that is trusted without being parsed: V8 crashes on damaged code. The content is stored twice, since
 * comparing the copies costs the hook far less than any checksum would.
 */
export function writeCheckedCache(file: string, content: Buffer): void {
  writeCache(file, Buffer.concat([content, content]));
}

/** What `writeCheckedCache` stored, or undefined when it is missing or damaged. */
export function readCheckedCache(file: string): Buffer | undefined {
  try {
    const stored = fs.readFileSync(file);
    const content = stored.subarray(0, stored.length >> 1);
    return content.length > 0 && content.equals(stored.subarray(content.length)) ? content : undefined;
  } catch {
    return undefined;
  }
}
