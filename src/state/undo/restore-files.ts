import fs from "node:fs";
import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Loss } from "../../core/loss.ts";
import type { Context } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { cannotWrite, replaceAtomically } from "../../lib/write.ts";
import { foldersUp, gitRepoAt, mainTop } from "../../workspace/git/locate.ts";
import { HEADS } from "../../workspace/git/refs.ts";
import { runGit } from "../../workspace/git/run.ts";
import { openWorkspace } from "../../workspace/open.ts";
import { isWithin } from "../../workspace/paths.ts";
import { statOf } from "./files-at-stake.ts";
import { contentPath, isLink, type SavedFile, type SavedTree, storeOf } from "./format.ts";
import { planSaves } from "./plan.ts";
import { readIndex } from "./status.ts";
import { listSaves, readContents, type Save } from "./store.ts";
import { Unsavable } from "./unsavable.ts";
import { contentOf, writeSave } from "./write.ts";

/** What must change in one work tree. */
interface Changes {
  git: GitRepo;
  onDisk: { file: SavedFile; content: Buffer | undefined }[];
  inIndex: SavedFile[];
}

/** Puts a save's files back, having first saved any uncommitted work that they replace. */
export function restoreFiles(git: GitRepo, save: Save, context: Context): { files: string[]; displaced?: string } {
  const contents = readContents(git, save, context.workspace);
  const tops = save.trees.map((tree) => ensureTop(git, tree, context.workspace));
  const workspace = openWorkspace(context.workspace.root, { env: context.workspace.env });
  const changes = save.trees.map((tree, index) => {
    const there = gitRepoAt(tops[index] ?? git.top, workspace) ?? git;
    return changesFor(there, tree, (file) => contents.get(contentPath(index, file)), workspace);
  });
  const displaced = saveDisplaced(changes, save, { ...context, workspace });
  for (const each of changes) apply(each, workspace);
  return { files: changes.flatMap((each) => pathsOf(each).map((file) => path.join(each.git.top, file))), displaced };
}

const pathsOf = ({ onDisk, inIndex }: Changes): string[] => [
  ...new Set([...onDisk.map(({ file }) => file.path), ...inIndex.map((file) => file.path)]),
];

/** Makes a removed worktree again, on its branch if that has neither moved nor been checked out elsewhere. */
function ensureTop(git: GitRepo, { top, linked, head = "HEAD", branch }: SavedTree, workspace: Workspace): string {
  if (!linked) return mainTop(git);
  if (fs.existsSync(path.join(top, ".git"))) return top;
  runGit(storeOf(git), ["worktree", "add", "--force", "--detach", top, head], workspace);
  const state = ["for-each-ref", "--format=%(objectname)%(worktreepath)", HEADS + branch];
  if (branch && runGit(storeOf(git), state, workspace).toString().trim() === head) {
    runGit({ ...git, top, options: [] }, ["symbolic-ref", "HEAD", HEADS + branch], workspace);
  }
  return top;
}

function changesFor(
  git: GitRepo,
  tree: SavedTree,
  read: (file: SavedFile) => Buffer | undefined,
  workspace: Workspace,
): Changes {
  const index = readIndex(git, [], workspace);
  const sameHead = workspace.tryGit(git, ["rev-parse", "--verify", "--quiet", "HEAD"])?.[0] === tree.head;
  const changes: Changes = { git, onDisk: [], inIndex: [] };
  for (const file of tree.files) {
    const target = path.join(git.top, file.path);
    const content = read(file);
    const stats = statOf(target);
    if (file.unchanged && stats) continue;
    if (file.mode !== undefined && !content) throw new UserError(`The save is damaged: it lacks ${file.path}.`);
    const same = content
      ? stats !== undefined && stats.mode === file.mode && contentOf(target, stats.mode).equals(content)
      : !stats || stats.isDirectory();
    if (!same) changes.onDisk.push({ file, content });

    // On another commit, putting back an entry that was not staged would stage a revert.
    const entry = index.get(file.path);
    const differs = entry?.id !== file.index?.id || entry?.mode !== file.index?.mode;
    if (differs && file.index !== undefined && (file.staged || sameHead)) changes.inIndex.push(file);
  }
  for (const { file } of changes.onDisk) refuseObstacle(path.join(git.top, file.path), git.top);
  return changes;
}

/** Nothing is written through a link, outside the work tree, or in the place of a folder. */
function refuseObstacle(target: string, top: string): void {
  if (!isWithin(target, top) || path.relative(top, target).toLowerCase().split(path.sep).includes(".git")) {
    throw new UserError(`The save is damaged: it names ${target}, which is not in the work tree.`);
  }
  for (const each of foldersUp(target)) {
    if (each === top) return;
    if (statOf(each)?.isDirectory() === (each === target)) {
      throw new UserError(`Cannot restore ${target}: ${each} is in the way. Move that aside, then try again.`);
    }
  }
}

function saveDisplaced(changes: Changes[], save: Save, context: Context): string | undefined {
  const losses = changes.flatMap((each): Loss[] => {
    const pathspecs = pathsOf(each).map((file) => `:(literal)${file}`);
    return pathspecs.length > 0
      ? [{ kind: "changes", git: each.git, cwd: each.git.top, pathspecs, reach: "ignored" }]
      : [];
  });
  try {
    const [plan] = planSaves({ kind: "several", losses }, context);
    const isWork = (file: SavedFile) => file.mode !== undefined || (file.staged && file.index);
    if (!plan?.trees.some(({ files }) => files.some(isWork))) return undefined;
    const ref = writeSave(plan, [`rulesmith undo ${save.id}`], context.workspace);
    return listSaves(plan.git, context.workspace).find((each) => each.ref === ref)?.id;
  } catch (error) {
    if (!(error instanceof Unsavable)) throw error;
    throw new UserError(
      `Restoring would overwrite newer work, which cannot be saved: ${error.message}.\n` +
        "No file was changed. Move that work aside, then try again.",
    );
  }
}

function apply({ git, onDisk, inIndex }: Changes, workspace: Workspace): void {
  for (const { file, content } of onDisk) {
    const target = path.join(git.top, file.path);
    if (content && file.mode !== undefined) replace(target, content, file.mode);
    else fs.rmSync(target);
  }
  const staged = inIndex.flatMap(({ path, index }) => (index ? `${index.mode} ${index.id}\t${path}\0` : []));
  const removed = inIndex.flatMap(({ path, index }) => (index ? [] : `${path}\0`));
  if (removed.length > 0)
    runGit(git, ["update-index", "--force-remove", "-z", "--stdin"], { env: workspace.env, input: removed.join("") });
  if (staged.length > 0)
    runGit(git, ["update-index", "-z", "--index-info"], { env: workspace.env, input: staged.join("") });
}

/** Unlike `writeFileAtomic`, this replaces a link and does not follow it. */
function replace(target: string, content: Buffer, mode: number): void {
  try {
    replaceAtomically(target, (draft) => {
      if (isLink(mode)) return fs.symlinkSync(content, draft);
      fs.writeFileSync(draft, content, { mode: 0o600 });
      fs.chmodSync(draft, mode & 0o7777);
    });
  } catch (error) {
    throw cannotWrite(target, error);
  }
}
