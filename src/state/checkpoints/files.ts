import fs from "node:fs";
import path from "node:path";
import { whyNotSaved } from "../../analysis/loss/limits.ts";
import type { Context } from "../../core/rule.ts";
import { statOf } from "../../lib/file-names.ts";
import { isWithin, projectPath } from "../../workspace/paths.ts";
import { commonUmask, namesInIndex, updateBase } from "./base.ts";
import { Candidates } from "./candidates.ts";
import {
  ABSENT,
  type Base,
  contentOf,
  type FilesNote,
  fileValue,
  modeOf,
  TooLargeError,
  UNSAVED,
  usualMode,
  type Values,
} from "./format.ts";
import { writeBlob } from "./objects.lazy.ts";
import { stampOf } from "./stamp.ts";
import type { Store } from "./store.ts";

/** Up to this many changed files are listed beside the base. A new base costs three more runs of git. */
const MAX_CHANGED = 40;
const MAX_NEW = { withGit: { files: 300_000, megabytes: 2000 }, withoutGit: { files: 20_000, megabytes: 500 } };
/** A tree that proved too large is not listed again for this long. */
const RETRY_MS = 10 * 60 * 1000;

/** What the last checkpoint of a work tree saw. */
interface Cache extends FilesNote {
  index: string;
  stamps: Values;
  repos: [name: string, stamp: string][];
}

export interface FilesTaken {
  note: string;
  /** The tops of the repositories in the work tree, its own among them. */
  repos: string[];
  /** The size of what was stored, but for a first checkpoint. */
  bytes: number;
  /** The absolute paths of the files that were left out, with the reasons. */
  unsaved: [file: string, why: string][];
  /** Whether the checkpoint speaks for a file, by its absolute path. */
  covers(file: string): boolean;
}

/** Records a work tree's files. Git does not notice new permissions, so those of the `named` files are looked up. */
export function takeFiles(store: Store, top: string, named: string[], context: Context): FilesTaken {
  const part = `files:${store.relative(top)}`;
  const refusal = store.readCache<{ time: number; cause: string }>(`refused ${part}`);
  if (refusal && Math.abs(Date.now() - refusal.time) < RETRY_MS) throw new TooLargeError(refusal.cause);
  const attempt = () => new FilesReader(store, top, part, context).take(named);
  try {
    return attempt();
  } catch (error) {
    if (error instanceof TooLargeError || String(error).includes("ETIMEDOUT")) throw error;
    // A file may have changed as it was read, or another hook may have replaced the index.
    return attempt();
  }
}

class FilesReader {
  private readonly store: Store;
  private readonly top: string;
  private readonly part: string;
  private readonly context: Context;
  private readonly last: Cache | undefined;
  private baseNames: Set<string> | undefined;

  constructor(store: Store, top: string, part: string, context: Context) {
    this.store = store;
    this.top = top;
    this.part = part;
    this.context = context;
    const last = store.readCache<Cache>(part);
    const isWhole =
      last?.index && statOf(store.path("cache", last.index))?.size && statOf(store.path("notes", last.base));
    this.last = isWhole ? last : undefined;
  }

  take(named: string[]): FilesTaken {
    const { store, top, last, context } = this;
    const { files, repos } = this.candidates(named);
    const next: Cache = {
      base: last?.base ?? "",
      index: last?.index ?? "",
      changed: {},
      stamps: {},
      repos: [...repos],
    };
    const savable = new Map<string, fs.Stats>();
    for (const [name, stats] of files) {
      const why = stats && whyNotSaved(path.join(top, name), stats, context);
      if (why) next.changed[`/${name}`] = UNSAVED + why;
      else if (stats) savable.set(name, stats);
    }
    const unsaved = Object.entries(next.changed);
    const covers = (file: string) =>
      isWithin(file, top) && (files.has(projectPath(file, top)) || this.isInBase(projectPath(file, top)));
    const fresh = [...savable].filter(([name, stats]) => stampOf(stats) !== last?.stamps[`/${name}`]);
    const bytes = fresh.reduce((sum, [, stats]) => sum + stats.size, 0);
    this.refuseHugeTree(fresh.length, bytes, repos.has(""));

    if (!last || files.size - unsaved.length > MAX_CHANGED) {
      this.rebase(
        next,
        savable,
        [...files.keys()].filter((name) => !savable.has(name)),
      );
    } else {
      this.listChanges(next, files, last);
    }
    const note = store.writeNote({ base: next.base, changed: sortedByName(next.changed) } satisfies FilesNote);
    if (JSON.stringify(next) !== JSON.stringify(last)) store.writeCache(this.part, next);
    return {
      note,
      repos: [...repos.keys()].map((name) => path.join(top, name)),
      bytes: last ? bytes : 0,
      unsaved: unsaved.map(([name, value]) => [path.join(top, name), value.slice(UNSAVED.length)]),
      covers,
    };
  }

  private candidates(named: string[]): Candidates {
    const { store, top, last } = this;
    const found = new Candidates(store, top, this.context.workspace, (name) => this.isInBase(name));
    const index = store.path("cache", last?.index ?? "none");
    for (const [name, stamp] of last?.repos ?? []) found.addRepo(name, stamp);
    found.addRepo("", undefined);
    found.addChanged(index);
    // Git takes a missing index for an empty one, and would have reported no deletion.
    if (last) fs.accessSync(index);
    for (const name of Object.keys(last?.changed ?? {})) found.add(name.slice(1));

    const inside = named.filter((file) => isWithin(file, top)).map((file) => projectPath(file, top));
    const base = last && inside.length > 0 ? store.readNote<Base>(last.base) : undefined;
    for (const name of inside) {
      const stats = base && !found.files.has(name) && this.isInBase(name) && statOf(path.join(top, name));
      if (stats && modeOf(stats) !== (base.modes[`/${name}`] ?? usualMode(modeOf(stats), base.umask))) found.add(name);
    }
    return found;
  }

  private isInBase(name: string): boolean {
    this.baseNames ??= this.last ? namesInIndex(this.store.path("cache", this.last.index)) : new Set();
    return this.baseNames.has(name);
  }

  private refuseHugeTree(count: number, bytes: number, hasGit: boolean): void {
    const { files, megabytes } = hasGit ? MAX_NEW.withGit : MAX_NEW.withoutGit;
    if (count <= files && bytes <= megabytes * 2 ** 20) return;
    const cause = `${this.top} has more than ${count > files ? `${files} files` : `${megabytes} MB`} that no .gitignore leaves out`;
    this.store.writeCache(`refused ${this.part}`, { time: Date.now(), cause });
    throw new TooLargeError(cause);
  }

  private listChanges(next: Cache, files: Candidates["files"], last: Cache): void {
    for (const [name, stats] of files) {
      const key = `/${name}`;
      if (key in next.changed) continue;
      if (!stats) {
        if (last.changed[key] === ABSENT || this.isInBase(name)) next.changed[key] = ABSENT;
        continue;
      }
      next.stamps[key] = stampOf(stats);
      const known = next.stamps[key] === last.stamps[key] ? last.changed[key] : undefined;
      next.changed[key] =
        known ?? fileValue(modeOf(stats), writeBlob(this.store, contentOf(path.join(this.top, name), stats)));
    }
  }

  private rebase(next: Cache, added: Map<string, fs.Stats>, removed: string[]): void {
    const { store, top, last } = this;
    const former = last ? store.readNote<Base>(last.base) : { umask: commonUmask(added), modes: {} };
    const { base, index, unfinished } = updateBase(store, { top, index: last?.index, base: former, added, removed });
    Object.assign(next, { base: store.writeNote(base), index });
    // With no stamps, the repositories are listed again, and the next call goes on from here.
    store.writeCache(this.part, unfinished ? { ...next, repos: next.repos.map(([name]) => [name, ""]) } : next);
    if (last) {
      // The old index is read before it goes, since `covers` may still ask for its names.
      this.isInBase("");
      fs.rmSync(store.path("cache", last.index), { force: true });
    }
    if (unfinished) throw unfinished;
  }
}

/** The same state must give the same note. */
const sortedByName = (values: Values): Values =>
  Object.fromEntries(Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1)));
