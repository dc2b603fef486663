import fs from "node:fs";
import path from "node:path";
import { debug } from "./debug.ts";
import { replaceAtomically } from "./write.ts";

/** Writes a file that can be made again. A failure only costs time, so it is not an error. */
export function writeCache(file: string, content: string | Buffer): boolean {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    replaceAtomically(file, (draft) => fs.writeFileSync(draft, content, { mode: 0o600 }));
    return true;
  } catch (error) {
    debug(error);
    return false;
  }
}

/** The modification time of a sealed cache, in seconds. Any later write changes it. */
const SEAL = 1_000_000_000;

/**
 * For a cache that is trusted without being parsed: V8 crashes on damaged code, and a checksum would cost the hook
 * milliseconds. The file is sealed only once all of it is on the disk.
 */
export function writeSealedCache(file: string, content: Buffer): void {
  if (!writeCache(file, content)) return;
  try {
    const descriptor = fs.openSync(file, "r+");
    fs.fsyncSync(descriptor);
    fs.futimesSync(descriptor, SEAL, SEAL);
    fs.closeSync(descriptor);
  } catch (error) {
    // Left unsealed, the cache is made again.
    debug(error);
  }
}

export function isSealed(file: string): boolean {
  try {
    return fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs === SEAL * 1000;
  } catch (error) {
    debug(error);
    return false;
  }
}

export function readSealedCache(file: string): Buffer | undefined {
  try {
    return isSealed(file) ? fs.readFileSync(file) : undefined;
  } catch (error) {
    debug(error);
    return undefined;
  }
}
