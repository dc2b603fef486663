import path from "node:path";
import { WHOLE_TREE } from "../../analysis/git/pathspec.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { ChangesLoss, Loss } from "../../core/loss.ts";
import type { Context } from "../../core/rule.ts";
import { hasWildcard } from "../../lib/glob/wildcard.ts";
import { findGitRepo, gitRepoAt, isLinkedWorktree } from "../../workspace/git/locate.ts";
import { isWithin } from "../../workspace/paths.ts";
import { branchesAtStake, isAdrift, stashesAtStake } from "./commits-at-stake.ts";
import { filesAtStake, isGenerated, statOf } from "./files-at-stake.ts";
import type { SavedTree, Work } from "./format.ts";

/** What to save in one repository. */
export interface Plan extends Work {
  git: GitRepo;
}

/** What a loss would really take, one plan for each repository. It writes nothing, and throws `Unsavable`. */
export function planSaves(loss: Loss, context: Context): Plan[] {
  const plans = new Map<string, Plan>();
  for (const { git, trees = [], stashes = [], branches = [] } of partsOf(loss, context)) {
    if (trees.length + stashes.length + branches.length === 0) continue;
    const plan = plans.get(git.commonDir) ?? { git, trees: [], stashes: [], branches: [] };
    plans.set(git.commonDir, {
      git,
      trees: trees.reduce(withTree, plan.trees),
      stashes: distinct([...plan.stashes, ...stashes], ({ commit }) => commit),
      branches: distinct([...plan.branches, ...branches], ({ name }) => name),
    });
  }
  return [...plans.values()];
}

type Part = Pick<Plan, "git"> & Partial<Work>;

function partsOf(loss: Loss, context: Context): Part[] {
  switch (loss.kind) {
    case "several":
      return loss.losses.flatMap((each) => partsOf(each, context));
    case "stashes":
      return [{ git: loss.git, stashes: stashesAtStake(loss, context) }];
    case "branches":
      return [{ git: loss.git, branches: branchesAtStake(loss, context) }];
    case "changes":
      return changesParts(loss, context);
    case "files":
      return deletionParts(loss, context);
    case "worktree":
      return worktreeParts(loss.path, context);
  }
}

function changesParts(loss: ChangesLoss, context: Context): Part[] {
  // A repository or a folder that the line has yet to make holds no work.
  if (!context.workspace.kindOf(loss.git.gitDir) || !context.workspace.kindOf(loss.cwd)) return [];
  const tree = filesAtStake(loss, context);
  // Removing a file that is already gone takes nothing.
  const lost = tree.files.some((file) => !file.unchanged && (!loss.removes || file.mode !== undefined || file.staged));
  return lost ? [{ git: loss.git, trees: [tree] }] : [];
}

function deletionParts({ paths, some }: Loss & { kind: "files" }, context: Context): Part[] {
  const { workspace } = context;
  const worktrees: Part[] = [];
  const byTop = new Map<string, ChangesLoss>();
  for (const named of paths) {
    // The last part may be a link, which is deleted and not followed.
    const file = path.join(workspace.realPath(path.dirname(named)), path.basename(named));
    const stats = statOf(file);
    if (!stats && !hasWildcard(file)) continue;
    const own = stats?.isDirectory() ? gitRepoAt(file, workspace) : undefined;
    const isProject = isWithin(workspace.realPath(workspace.root), file);
    if (own && isLinkedWorktree(own) && !isProject) {
      worktrees.push(...worktreeParts(file, context));
      continue;
    }
    const git = findGitRepo(isProject ? file : path.dirname(file), workspace);
    const relative = path.relative(git?.top ?? file, file);
    if (!git || isGenerated(relative)) continue;
    const loss = byTop.get(git.top) ?? removalOf(git, []);
    loss.pathspecs.push(
      ...(stats ? [`:(literal)${relative || "."}`] : [`:(glob)${relative}`, `:(glob)${relative}/**`]),
    );
    byTop.set(git.top, loss);
  }
  return [...worktrees, ...[...byTop.values()].flatMap((loss) => changesParts({ ...loss, some }, context))];
}

function worktreeParts(folder: string, context: Context): Part[] {
  const git = gitRepoAt(context.workspace.realPath(folder), context.workspace);
  if (!git || !isLinkedWorktree(git)) return [];
  const tree = filesAtStake(removalOf(git, [WHOLE_TREE]), context);
  // Making the worktree again brings back the unchanged files.
  const files = tree.files.filter((file) => !file.unchanged);
  const keepsHead = tree.branch === undefined && tree.head !== undefined && isAdrift(git, tree.head, context);
  return files.length > 0 || keepsHead ? [{ git, trees: [{ ...tree, files, keepsHead }] }] : [];
}

const removalOf = (git: GitRepo, pathspecs: string[]): ChangesLoss => ({
  kind: "changes",
  git,
  cwd: git.top,
  pathspecs,
  reach: "untracked",
  removes: true,
});

function withTree(trees: SavedTree[], added: SavedTree): SavedTree[] {
  const same = trees.find(({ top }) => top === added.top);
  if (!same) return [...trees, added];
  same.files = distinct([...same.files, ...added.files], (file) => file.path);
  same.keepsHead ||= added.keepsHead;
  return trees;
}

const distinct = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];
