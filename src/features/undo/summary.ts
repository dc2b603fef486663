import { isOutput } from "../../analysis/loss/limits.ts";
import { bestEffort } from "../../lib/debug.ts";
import { encodeName } from "../../lib/file-names.ts";
import { unique } from "../../lib/list.ts";
import { ABSENT, savedFile, UNSAVED, type Values } from "../../state/checkpoints/format.ts";
import { CHECKOUT, STASH } from "../../state/checkpoints/repo.ts";
import type { Store } from "../../state/checkpoints/store.ts";
import { HEADS } from "../../workspace/git/refs.ts";
import { runGit } from "../../workspace/git/run.ts";
import { projectPath } from "../../workspace/paths.ts";
import type { Entry } from "./entries.ts";
import { gitFolder, isAncestor, namesUnder, stashEntries, TAGS } from "./restore-refs.ts";
import { changedNames, type FileChange } from "./work.ts";

/** One line of `undo --json`. */
export interface Summary {
  id: string;
  time: string;
  commands: string[];
  /** Every file that changed, with those that were removed or replaced first. */
  files: string[];
  worktrees: string[];
  /** The branches and tags that were deleted or lost commits, and the stash entries that were dropped. */
  branches: string[];
  tags: string[];
  stashes: string[];
  /** The files that were removed and that no checkpoint holds. */
  unsaved: string[];
  /** What it removed or replaced: `work`, only build `output`, or nothing that matters (`minor`). */
  kind: "work" | "output" | "minor";
  session?: string;
}

export function summaryOf(entry: Entry, store: Store): Summary {
  const { id, time, start, work } = entry;
  const nameOf = (file: string) => projectPath(file, work.files.get(file)?.top ?? store.top);
  const lost = withoutCommitted(
    [...work.files].filter(([, { before }]) => savedFile(before)),
    entry,
    store,
  );
  const unsaved = [...work.files].filter(([, { before, after }]) => before.startsWith(UNSAVED) && after === ABSENT);
  const refs = [...work.refs].flatMap(([commonDir, change]) =>
    changedNames(change).filter((name) => {
      const [before, after] = [change.before[name], change.after[name]];
      return before && name !== STASH && !(after && isAncestor(gitFolder(commonDir), before, after, store.env));
    }),
  );
  const stashes = [...work.refs.values()].flatMap(({ before, after }) =>
    stashEntries(before[STASH]).filter(({ commit }) => !after[STASH]?.includes(commit)),
  );
  const tops = unique([...work.checkouts.keys(), ...[...work.files.values()].flatMap(({ top }) => top ?? [])]);
  const removed = [...work.checkouts].filter(([, { before, after }]) => before[CHECKOUT.link] && !after[CHECKOUT.link]);

  const isWork = ([file, { top }]: [string, FileChange]) => top !== undefined || !isOutput(nameOf(file));
  const others = refs.length + stashes.length + removed.length + unsaved.length;
  const isMinor = !start?.call || start.call.kind === "edit" || lost.length + others === 0;
  return {
    id,
    time: new Date(time).toISOString(),
    commands: start?.call ? [start.call.command] : [],
    files: unique([...lost.map(([file]) => file), ...work.files.keys()]).map(nameOf),
    worktrees: tops.filter((top) => top !== store.top),
    branches: namesUnder(HEADS, refs),
    tags: namesUnder(TAGS, refs),
    stashes: stashes.map(({ message }) => message),
    unsaved: unsaved.map(([file]) => nameOf(file)),
    kind: isMinor ? "minor" : others > 0 || lost.some(isWork) ? "work" : "output",
    session: start?.session || undefined,
  };
}

/** A switch of branch, a pull or an undo that replaces only committed files has replaced no work. */
function withoutCommitted(files: [string, FileChange][], { start, work }: Entry, store: Store): [string, FileChange][] {
  const top = files[0]?.[1].top;
  const checkout = top ? work.checkouts.get(top) : undefined;
  const moved =
    checkout?.after[CHECKOUT.commit] && checkout.before[CHECKOUT.commit] !== checkout.after[CHECKOUT.commit];
  if (!top || !start?.call || !(moved || start.call.kind === "undo")) return files;
  const committed = bestEffort(() => {
    const commit = store.readNote<Values>(start.parts[`checkout:${store.relative(top)}`] ?? "")[CHECKOUT.commit];
    const names = files.map(([file]) => `${commit}:${projectPath(file, top).replaceAll("\n", " ")}\n`);
    const input = encodeName(names.join(""));
    return runGit(top, ["cat-file", "--batch-check=%(objectname)"], { env: store.env, input }).toString().split("\n");
  });
  return files.filter(([, { before }], index) => savedFile(before)?.blob !== committed?.[index]);
}
