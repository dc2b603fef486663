import { splitNames } from "../../lib/file-names.ts";
import { unique } from "../../lib/list.ts";
import { memoize } from "../../lib/memoize.ts";
import { ABSENT, type Base, type FilesNote, fileValue, usualMode } from "./format.ts";
import type { Store } from "./store.ts";
import { EMPTY_TREE } from "./take.ts";

export interface Difference {
  name: string;
  before: string;
  after: string;
}

/** Compares a row of notes of one work tree, each with the one before it. It reads the whole tree only once. */
export class FilesComparer {
  private readonly store: Store;
  private readonly readBase: (id: string) => Base;
  /** The files of `tree`, each as `MODE BLOB` with git's own mode. */
  private readonly entries = new Map<string, string>();
  private tree = EMPTY_TREE;

  constructor(store: Store) {
    this.store = store;
    this.readBase = memoize((id) => store.readNote<Base>(id));
  }

  compare(from: string, to: string): Difference[] {
    const [old, now] = [this.store.readNote<FilesNote>(from), this.store.readNote<FilesNote>(to)];
    const [oldBase, newBase] = [this.readBase(old.base), this.readBase(now.base)];
    this.moveTo(oldBase.tree);
    const replaced = this.moveTo(newBase.tree);
    const modes = old.base === now.base ? [] : [oldBase.modes, newBase.modes];
    const listed = [old.changed, now.changed, ...modes].flatMap((each) => Object.keys(each).map((key) => key.slice(1)));
    return unique([...replaced.keys(), ...listed])
      .map((name) => ({
        name,
        before: old.changed[`/${name}`] ?? valueIn(oldBase, name, replaced.get(name) ?? this.entries.get(name)),
        after: now.changed[`/${name}`] ?? valueIn(newBase, name, this.entries.get(name)),
      }))
      .filter(({ before, after }) => before !== after);
  }

  /** Gives what the files that differ were before. */
  private moveTo(tree: string): Map<string, string> {
    const replaced = new Map<string, string>();
    if (tree === this.tree) return replaced;
    const records = splitNames(this.store.git(["diff-tree", "-r", "-z", "--no-renames", this.tree, tree]));
    for (let at = 0; at < records.length; at += 2) {
      const [, mode, , blob, status] = (records[at] ?? "").split(" ");
      const name = records[at + 1] ?? "";
      replaced.set(name, this.entries.get(name) ?? ABSENT);
      this.entries.set(name, status === "D" ? ABSENT : `${mode} ${blob}`);
    }
    this.tree = tree;
    return replaced;
  }
}

function valueIn({ modes, umask }: Base, name: string, entry: string | undefined): string {
  const [mode, blob] = entry?.split(" ") ?? [];
  return mode && blob ? fileValue(modes[`/${name}`] ?? usualMode(Number.parseInt(mode, 8), umask), blob) : ABSENT;
}
