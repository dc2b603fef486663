import path from "node:path";
import { doomedBy } from "../../analysis/loss/doomed.ts";
import { whyNotSaved } from "../../analysis/loss/limits.ts";
import type { Context } from "../../core/rule.ts";
import { bestEffort, debug } from "../../lib/debug.ts";
import { fileStatOf, statOf } from "../../lib/file-names.ts";
import { gitRepoAt } from "../../workspace/git/locate.ts";
import { GitError } from "../../workspace/git/run.ts";
import { expire } from "./expire.lazy.ts";
import { type FilesTaken, takeFiles } from "./files.ts";
import {
  ABSENT,
  type Checkpoint,
  type CheckpointCall,
  contentOf,
  type FilesNote,
  fileValue,
  kindOfPart,
  modeOf,
  type Part,
  placeOfPart,
  UNSAVED,
  type Values,
} from "./format.ts";
import { writeBlob } from "./objects.lazy.ts";
import { takeRepo } from "./repo.ts";
import { randomId, type Store } from "./store.ts";
import { appendCheckpoint } from "./timeline.ts";

export interface Request extends Pick<Checkpoint, "session" | "call" | "ends"> {
  /** The tops of the work trees to record. */
  trees: string[];
  /** Files to record even if no work tree holds them. */
  named?: string[];
  /** Files whose permissions may have changed. */
  touched?: string[];
  /** More parts to record, whether or not they are still there. */
  also?: Part[];
  /** Earlier checkpoints, whose parts are looked at again to see what has become of them. */
  again?: Checkpoint[];
}

export interface Taken {
  checkpoint: Checkpoint;
  /** The files in the work trees that were left out, with the reasons. */
  unsaved: FilesTaken["unsaved"];
  /** The repositories whose branches and index could not be read. */
  failures: Error[];
}

/** A checkpoint's parts, without those that it looked at for an earlier call's sake. */
export const ownParts = ({ parts, carried = [] }: Pick<Checkpoint, "parts" | "carried">): Part[] =>
  (Object.keys(parts) as Part[]).filter((part) => !carried.includes(part));

/** The files that a call names, whose permissions are looked up before and after it. */
function filesOfCall({ scope = [], chmods = [] }: CheckpointCall, store: Store, { workspace }: Context): string[] {
  const under = (name: string) =>
    doomedBy({ access: "write", path: store.absolute(name), recursive: true }, workspace).files;
  return [...scope.map((name) => store.absolute(name)), ...chmods.flatMap(under).map((file) => file.path)];
}

/** Stores how things stand now. Nothing names what is stored until `record` is called, so a kill leaves no half. */
export function look(store: Store, request: Request, context: Context): Taken {
  const { trees, named = [], touched = [], also = [], again = [], ...about } = request;
  store.ensure();
  const withModes = [request, ...again].flatMap(({ call }) => (call ? filesOfCall(call, store, context) : []));
  const taker = new Taker(store, context, [...named, ...touched, ...withModes]);
  const id = randomId().slice(0, 7);
  // A repository inside an earlier tree has been recorded with it.
  const taken = trees.map((top) => (`checkout:${store.relative(top)}` in taker.parts ? undefined : taker.tree(top)));
  for (const part of also) taker.again(part, "");
  const others = named.filter((file) => !taken.some((files) => files?.covers(file)));
  if (others.length > 0) taker.named(`named:${id}`, others);

  const own = Object.keys(taker.parts);
  for (const earlier of again)
    for (const part of ownParts(earlier)) bestEffort(() => taker.again(part, earlier.parts[part] ?? ""));
  const { parts, history, bytes, failures } = taker;
  const carried = (Object.keys(parts) as Part[]).filter((part) => !own.includes(part));
  const checkpoint: Checkpoint = {
    id,
    time: Date.now(),
    ...about,
    parts,
    ...(carried.length > 0 && { carried }),
    ...(history.size > 0 && { history: [...history] }),
    ...(bytes > 0 && { bytes }),
  };
  return { checkpoint, unsaved: taken.flatMap((files) => files?.unsaved ?? []), failures };
}

export function record(store: Store, checkpoint: Checkpoint): void {
  if (appendCheckpoint(store, checkpoint)) bestEffort(() => expire(store));
}

/** Git's name for a tree with no files. */
export const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

class Taker {
  readonly parts: Checkpoint["parts"] = {};
  readonly history = new Set<string>();
  readonly failures: Error[] = [];
  bytes = 0;
  private readonly store: Store;
  private readonly context: Context;
  private readonly touched: string[];

  constructor(store: Store, context: Context, touched: string[]) {
    this.store = store;
    this.context = context;
    this.touched = touched;
  }

  tree(top: string): FilesTaken | undefined {
    const { store } = this;
    const part: Part = `files:${store.relative(top)}`;
    if (!statOf(top)?.isDirectory()) {
      const base = store.writeNote({ tree: EMPTY_TREE, umask: 0, modes: {} });
      this.parts[part] = store.writeNote({ base, changed: {} } satisfies FilesNote);
      return undefined;
    }
    const files = takeFiles(store, top, this.touched, this.context);
    this.parts[part] = files.note;
    this.bytes += files.bytes;
    for (const repo of files.repos) this.repo(repo);
    return files;
  }

  named(part: Part, files: string[]): void {
    const values: Values = {};
    for (const file of files) {
      const stats = fileStatOf(file);
      const why = stats && whyNotSaved(file, stats, this.context);
      if (stats && !why) this.bytes += stats.size;
      const saved = () => (stats ? fileValue(modeOf(stats), writeBlob(this.store, contentOf(file, stats))) : ABSENT);
      // A name that starts with a dot or a slash is none that objects have already, such as `__proto__`.
      const name = this.store.relative(file);
      values[path.isAbsolute(name) ? name : `./${name}`] = why ? UNSAVED + why : saved();
    }
    this.parts[part] = this.store.writeNote(values);
  }

  again(part: Part, lastNote: string): void {
    if (part in this.parts) return;
    const { store } = this;
    const place = store.absolute(placeOfPart(part));
    const kind = kindOfPart(part);
    if (kind === "files") this.tree(place);
    else if (kind === "named")
      this.named(
        part,
        Object.keys(store.readNote(lastNote)).map((name) => store.absolute(name)),
      );
    else if (!this.isThere(kind === "refs" ? place : gitRepoAt(place, this.context.workspace)?.gitDir))
      this.parts[part] = store.writeNote({});
    else if (kind === "checkout") this.repo(place);
  }

  private isThere(gitDir: string | undefined): boolean {
    return gitDir !== undefined && statOf(path.join(gitDir, "HEAD")) !== undefined;
  }

  private repo(top: string): void {
    const { store } = this;
    const git = gitRepoAt(top, this.context.workspace);
    if (!git || !this.isThere(git.gitDir)) return;
    try {
      const { refs, checkout, history, bytes } = takeRepo(store, git, this.context);
      this.parts[`refs:${store.relative(git.commonDir)}`] = refs;
      this.parts[`checkout:${store.relative(top)}`] = checkout;
      if (history) this.history.add(history);
      this.bytes += bytes;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      debug(error);
      this.failures.push(error);
    }
  }
}
