import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { bestEffort, debug } from "../../lib/debug.ts";
import { namesIn, sizeOf, statOf } from "../../lib/file-names.ts";
import { ownProgram } from "../../lib/own-program.ts";
import { readJson } from "../../lib/read.ts";
import { DAY_MS } from "../../lib/time.ts";
import {
  type Base,
  type Checkpoint,
  type FilesNote,
  kindOfPart,
  type Part,
  partsOf,
  savedFile,
  type Values,
} from "./format.ts";
import { type Store, writeWhole } from "./store.ts";
import { type Page, pagesOf, readPage } from "./timeline.ts";

/** Only days with a checkpoint count, so neither a holiday nor a wrong clock expires anything. */
const KEPT_DAYS = 30;
const MAX_BYTES = 2 * 2 ** 30;
/** What another hook has just written is not on the timeline yet. */
const GRACE_MS = 60 * 60 * 1000;

const bytesOf = (checkpoints: Checkpoint[]): number => checkpoints.reduce((sum, { bytes = 0 }) => sum + bytes, 0);

/** How many of the oldest pages have expired. The newest two always stay. */
function countExpired(store: Store, pages: (Page & { checkpoints: Checkpoint[] })[]): number {
  // A checkpoint counts content that the store held already, such as the same build output again, and before compression.
  const counted = bytesOf(pages.flatMap(({ checkpoints }) => checkpoints));
  const shareStored = counted > MAX_BYTES ? Math.min(1, sizeOf(store.dir) / counted) : 1;
  const days = new Set<number>();
  let bytes = 0;
  const oldest = pages.findLastIndex(({ day, checkpoints }) => {
    days.add(day);
    bytes += bytesOf(checkpoints) * shareStored;
    return days.size > KEPT_DAYS || bytes > MAX_BYTES;
  });
  return Math.max(0, Math.min(oldest + 1, pages.length - 2));
}

/** The notes and git objects that these parts need. */
function needsOf(store: Store, parts: [Part, string][]): { notes: Set<string>; objects: Set<string> } {
  const [notes, objects] = [new Set<string>(), new Set<string>()];
  const readOnce = <Value>(id: string): Value | undefined => {
    if (notes.has(id)) return undefined;
    notes.add(id);
    return readJson<Value>(store.path("notes", id)) as Value | undefined;
  };
  for (const [part, id] of parts) {
    const note = readOnce<FilesNote | Values>(id);
    const files = kindOfPart(part) === "files" ? (note as FilesNote | undefined) : undefined;
    const tree = files && readOnce<Base>(files.base)?.tree;
    if (tree) objects.add(tree);
    const values = files?.changed ?? (kindOfPart(part) === "named" ? (note as Values | undefined) : undefined);
    for (const blob of Object.values(values ?? {}).flatMap((value) => savedFile(value)?.blob ?? [])) objects.add(blob);
  }
  return { notes, objects };
}

/** Removes the checkpoints that are too old or past the size cap, and has git pack the rest in the background. */
export function expire(store: Store): void {
  const pages = pagesOf(store).map((page) => ({ ...page, checkpoints: readPage(page) }));
  // The disk's own clock, since the files' times come from it.
  const now = statOf(pages.at(-1)?.file ?? "")?.mtimeMs ?? 0;
  const expired = pages.splice(0, countExpired(store, pages));
  const kept = pages.flatMap(({ checkpoints }) => checkpoints);
  const { notes, objects } = needsOf(store, kept.flatMap(partsOf));
  for (const { file } of expired) fs.rmSync(file, { force: true });

  const removeOld = (folder: string, isNeeded: (name: string) => boolean) => {
    for (const name of namesIn(store.path(folder)).filter((each) => !isNeeded(each))) {
      const file = store.path(folder, name);
      if (now - (statOf(file)?.mtimeMs ?? now) > GRACE_MS) fs.rmSync(file, { recursive: true, force: true });
    }
  };
  // A cache must not outlive what it names.
  const caches = namesIn(store.path("cache")).filter((name) => !name.startsWith("index-"));
  const indexes = new Set<string | undefined>();
  for (const name of caches) {
    const cache = readJson<{ base: string; index: string; refs: { note: string } }>(store.path("cache", name));
    if (notes.has(cache?.base ?? cache?.refs?.note ?? "")) indexes.add(cache?.index).add(name);
  }
  removeOld("cache", (name) => indexes.has(name));
  removeOld("notes", (name) => notes.has(name));
  const histories = new Set(kept.flatMap(({ history = [] }) => history));
  removeOld("history", (name) => histories.has(name));
  if (expired.length > 0) bestEffort(() => removeAbandoned(store, now));

  const refs = [...objects].sort().map((id) => `${id} refs/kept/${id}`);
  // Written with `\n`, the header's last space would end a line of the bundle, where users' fixers would trim it.
  writeWhole(store.path("packed-refs"), ["# pack-refs with: peeled fully-peeled sorted ", ...refs, ""].join("\n"));
  const gc = ["gc", "--quiet", ...(expired.length > 0 ? ["--prune=1.hour.ago"] : ["--auto", "--no-prune"])];
  const options = { cwd: store.dir, env: { ...store.env, GIT_DIR: store.dir }, detached: true, windowsHide: true };
  spawn(ownProgram("git"), gc, { ...options, stdio: "ignore" })
    .on("error", debug)
    .unref();
}

/** No hook runs in a project that has been deleted, so its store is removed by another's. */
function removeAbandoned(store: Store, now: number): void {
  const folder = path.dirname(store.dir);
  const oldestKept = statOf(pagesOf(store)[0]?.file ?? "")?.mtimeMs ?? 0;
  for (const dir of namesIn(folder).map((name) => path.join(folder, name))) {
    const top = readJson<{ top: string }>(path.join(dir, "project.json"))?.top;
    const lastUsed = statOf(path.join(dir, "timeline"))?.mtimeMs ?? now;
    const isOld = lastUsed < Math.min(oldestKept, now - KEPT_DAYS * DAY_MS);
    if (top && isOld && !fs.existsSync(top)) fs.rmSync(dir, { recursive: true, force: true });
  }
}
