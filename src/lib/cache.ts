import fs from "node:fs";
import path from "node:path";
import { bestEffort } from "./debug.ts";
import { replaceAtomically } from "./write.ts";

/** Writes a file that can be made again. A failure only costs time, so it is not an error. */
export const writeCache = (file: string, content: string | Buffer): boolean =>
  bestEffort(() => {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    replaceAtomically(file, (draft) => fs.writeFileSync(draft, content, { mode: 0o600 }));
    return true;
  }) ?? false;

/** The modification time of a sealed cache, in seconds. Any later write changes it. */
const SEAL = 1_000_000_000;

/**
 * For a cache that is trusted without being parsed: V8 crashes on damaged code, and a checksum would cost the hook
 * milliseconds. The file is sealed only once all of it is on the disk.
 */
export function writeSealedCache(file: string, content: Buffer): void {
  if (!writeCache(file, content)) return;
  // Left unsealed, the cache is made again.
  bestEffort(() => {
    const descriptor = fs.openSync(file, "r+");
    fs.fsyncSync(descriptor);
    fs.futimesSync(descriptor, SEAL, SEAL);
    fs.closeSync(descriptor);
  });
}

export const readSealedCache = (file: string): Buffer | undefined =>
  bestEffort(() =>
    fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs === SEAL * 1000 ? fs.readFileSync(file) : undefined,
  );
