import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import { statOf } from "../../lib/file-names.ts";
import { ABSENT, fileValue, LINK, UNSAVED, type Values } from "../../state/checkpoints/format.ts";
import { writeBlob } from "../../state/checkpoints/objects.lazy.ts";
import { CHECKOUT, NOT_IN_INDEX, STASH } from "../../state/checkpoints/repo.ts";
import type { Store } from "../../state/checkpoints/store.ts";
import { redactCommand } from "../../state/log/redact.ts";
import { readBlobs } from "../../workspace/git/blobs.ts";
import { mainTop } from "../../workspace/git/locate.ts";
import { HEADS } from "../../workspace/git/refs.ts";
import { checkedOut, gitFolder, gitIn } from "./restore-refs.ts";
import type { Summary } from "./summary.ts";
import { noWork, type Work } from "./work.ts";

// Release 0.1.0 kept each save in the user's repository, as a commit under a ref whose name starts with its time.
// The commit's tree holds `save.json`, and each file's bytes as `TREE/files/PATH`.

const SAVE_REFS = "refs/rulesmith/undo/";

export interface OldSave {
  id: string;
  ref: string;
  time: number;
  commands: string[];
  trees: { top: string; linked: boolean; head?: string; branch?: string; files: SavedFile[] }[];
  /** Newest first. */
  stashes: { commit: string; message: string }[];
  branches: { commit: string; name: string }[];
}

interface SavedFile {
  path: string;
  /** Absent for a file that had been deleted. */
  mode?: number;
  /** Null for none, and absent for one in conflict. */
  index?: { mode: string; id: string } | null;
  staged?: boolean;
  /** It held no work of its own, and is put back only where it is missing. */
  unchanged?: boolean;
}

/** Newest first. One that a wrong clock dated in the future comes last. */
export function listOldSaves({ commonDir }: GitRepo, store: Store): OldSave[] {
  const git = gitFolder(commonDir);
  const lines = gitIn(git, store.env)(["for-each-ref", "--format=%(refname) %(tree)", SAVE_REFS]).toString();
  // Two hooks that saved one call wrote the same tree.
  const refs = [...new Map([...lines.matchAll(/^(\S+) (\w+)$/gm)].map(([, ref = "", tree = ""]) => [tree, ref]))];
  const manifests = readBlobs(
    git,
    refs.map(([tree]) => `${tree}:save.json`),
    store,
  );
  const rank = ({ time }: OldSave) => (time > Date.now() + 60_000 ? 0 : time);
  return refs
    .flatMap(([tree, ref], index): OldSave | [] => {
      const time = Number.parseInt(ref.slice(SAVE_REFS.length), 10);
      const manifest = manifests[index];
      return manifest && time > 0 ? { ...JSON.parse(manifest.toString()), id: tree.slice(0, 7), ref, time } : [];
    })
    .sort((a, b) => rank(b) - rank(a));
}

export const summaryOfOld = ({ id, time, commands, trees, branches, stashes }: OldSave): Summary => ({
  id,
  time: new Date(time).toISOString(),
  commands: commands.map(redactCommand),
  files: trees.flatMap(({ files }) => files.filter((file) => !file.unchanged).map((file) => file.path)),
  worktrees: trees.filter(({ linked }) => linked).map(({ top }) => top),
  branches: branches.map(({ name }) => name),
  tags: [],
  stashes: stashes.map(({ message }) => message),
  unsaved: [],
  kind: "work",
});

const topOf = (git: GitRepo, tree: OldSave["trees"][number]): string => (tree.linked ? tree.top : mainTop(git));

/** A save holds only a worktree's changed files, so git must check out the others first. */
export function addRemovedWorktrees(git: GitRepo, { trees }: OldSave, store: Store): void {
  const main = gitFolder(git.commonDir);
  for (const { top, linked, head = "HEAD", branch } of trees) {
    if (!linked || statOf(path.join(top, ".git"))) continue;
    const tip = gitIn(
      main,
      store.env,
    )(["for-each-ref", "--format=%(objectname)", HEADS + branch])
      .toString()
      .trim();
    const isFree = branch && tip === head && !checkedOut(main, store.env).has(HEADS + branch);
    gitIn(main, store.env)(["worktree", "add", "--force", ...(isFree ? [top, branch] : ["--detach", top, head])]);
  }
}

/** The save as a change to take back. Its files' bytes are copied into the store. */
export function workOfOld(git: GitRepo, save: OldSave, store: Store): Work {
  const main = gitFolder(git.commonDir);
  const listing = gitIn(main, store.env)(["ls-tree", "-r", "-z", "--full-tree", save.ref]).toString();
  const entries = [...listing.matchAll(/\d+ blob (\w+)\t([^\0]+)\0/g)];
  const contents = readBlobs(
    main,
    entries.map(([, id = ""]) => id),
    store,
  );
  const contentAt = new Map(entries.map(([, , name], index) => [name, contents[index]]));
  const work = noWork();
  store.ensure();
  save.trees.forEach((tree, number) => {
    const top = topOf(git, tree);
    const [before, after]: [Values, Values] = [{ [CHECKOUT.link]: "" }, { [CHECKOUT.link]: "" }];
    for (const { path: name, mode, index, staged, unchanged } of tree.files) {
      const file = path.join(top, name);
      const content = contentAt.get(`${number}/files/${name}`);
      const isInTree = !name.split("/").some((each) => each === ".." || each.toLowerCase() === ".git");
      if (!isInTree || (unchanged && statOf(file)) || (mode !== undefined && !content)) continue;
      const value =
        mode && content ? fileValue((mode & 0o170000) === LINK ? LINK : mode, writeBlob(store, content)) : ABSENT;
      work.files.set(file, {
        before: value,
        after: `${UNSAVED}the first release took no checkpoint after a call`,
        top,
      });
      // What is staged now is not known, so any value that differs will do.
      if (index !== undefined) after[CHECKOUT.staged + name] = "";
      if (staged) before[CHECKOUT.staged + name] = index ? `${index.mode} ${index.id} 0` : NOT_IN_INDEX;
    }
    work.checkouts.set(top, { before, after });
  });
  const refs: Values = Object.fromEntries(save.branches.map(({ name, commit }) => [HEADS + name, commit]));
  if (save.stashes.length > 0)
    refs[STASH] = save.stashes.map(({ commit, message }) => `${commit} ${message}`).join("\n");
  if (Object.keys(refs).length > 0) work.refs.set(git.commonDir, { before: refs, after: {} });
  return work;
}
