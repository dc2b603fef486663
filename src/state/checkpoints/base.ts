import fs from "node:fs";
import { decodeName, joinNames } from "../../lib/file-names.ts";
import { type Base, modeOf, TooLargeError, usualMode } from "./format.ts";
import { randomId, type Store } from "./store.ts";

/** One run of git stores at most this much, so that none runs out of time. */
const BATCH_FILES = 10_000;
const BATCH_BYTES = 100 << 20;
/** Git writes many small files far faster into one pack than one by one. */
const PACK_FROM_FILES = 200;
const MAX_MS = 8000;

/** The names in one of the store's own index files, whose format is version 2 of git's. */
export function namesInIndex(file: string): Set<string> {
  const index = fs.readFileSync(file);
  const names = new Set<string>();
  for (let left = index.readUInt32BE(8), start = 12; left > 0; left--) {
    const end = index.indexOf(0, start + 62);
    names.add(decodeName(index.subarray(start + 62, end)));
    start += (end - start + 8) & ~7;
  }
  return names;
}

/** The umask that explains the most modes, so that the fewest need listing. */
export function commonUmask(files: Map<string, fs.Stats>): number {
  const modes = [...files.values()].map(modeOf);
  const fits = [0o022, 0o002, 0o077, 0].map((umask) => ({
    umask,
    count: modes.filter((mode) => mode === usualMode(mode, umask)).length,
  }));
  return fits.reduce((best, each) => (each.count > best.count ? each : best)).umask;
}

export interface BaseUpdate {
  top: string;
  /** The index file of the base so far, if there is one. It is left as it is, since other hooks may be reading it. */
  index?: string;
  base: Omit<Base, "tree">;
  added: Map<string, fs.Stats>;
  removed: string[];
}

/** A new base with these changes in it, and its index. When time runs out it holds only some, and says so. */
export function updateBase(store: Store, update: BaseUpdate): { base: Base; index: string; unfinished?: Error } {
  const { top, added, removed } = update;
  const index = `index-${randomId()}`;
  const where = { top, index: store.path("cache", index) };
  const started = performance.now();
  const { umask } = update.base;
  const modes = { ...update.base.modes };
  try {
    if (update.index) {
      // Git distrusts files that are as new as the index, so the copy must not look newer than it is.
      const { mtimeMs } = fs.statSync(store.path("cache", update.index));
      fs.copyFileSync(store.path("cache", update.index), where.index);
      fs.utimesSync(where.index, new Date(), new Date(Math.floor(mtimeMs)));
    }
    const remove = ["update-index", "--force-write-index", "--force-remove", "-z", "--stdin"];
    if (removed.length > 0 || !update.index) store.git(remove, { ...where, input: joinNames(removed) });
    for (const name of removed) delete modes[`/${name}`];

    const batches = batchesOf(added);
    for (
      let batch = batches.shift();
      batch;
      batch = performance.now() - started < MAX_MS ? batches.shift() : undefined
    ) {
      const packs = batch.length >= PACK_FROM_FILES ? ["-c", "core.bigFileThreshold=1"] : [];
      const add = [...packs, "update-index", "--add", "--remove", "--replace", "-z", "--stdin"];
      store.git(add, { ...where, input: joinNames(batch) });
      for (const name of batch) {
        const mode = modeOf(added.get(name) as fs.Stats);
        if (mode === usualMode(mode, umask)) delete modes[`/${name}`];
        else modes[`/${name}`] = mode;
      }
    }
    // A file that was touched and not changed would otherwise be read again at every checkpoint.
    if (update.index) store.git(["update-index", "-q", "--ignore-missing", "--refresh"], where);
    const tree = store.git(["write-tree"], where).toString().trim();
    const unfinished = new TooLargeError("the first checkpoint needs a few more calls to finish");
    return { base: { tree, umask, modes }, index, unfinished: batches.length > 0 ? unfinished : undefined };
  } catch (error) {
    for (const file of [where.index, `${where.index}.lock`]) fs.rmSync(file, { force: true });
    throw error;
  }
}

function batchesOf(files: Map<string, fs.Stats>): string[][] {
  const batches: string[][] = [];
  let bytes = 0;
  // In this order git appends to its index, which is far faster than inserting.
  for (const name of [...files.keys()].sort()) {
    if (bytes > BATCH_BYTES || (batches.at(-1)?.length ?? BATCH_FILES) >= BATCH_FILES) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(name);
    bytes += files.get(name)?.size ?? 0;
  }
  return batches;
}
