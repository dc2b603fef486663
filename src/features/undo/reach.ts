import path from "node:path";
import { restoredBy } from "../../analysis/git/checkout.ts";
import { doomedBy } from "../../analysis/loss/doomed.ts";
import { stakeOf } from "../../analysis/loss/stake.lazy.ts";
import { removalOf, removedByGit, removedByTool } from "../../analysis/loss/worktrees.ts";
import { changes } from "../../analysis/reach.ts";
import { onlyReads } from "../../analysis/read-only.ts";
import type { Call, FileUse } from "../../core/call.ts";
import type { Context } from "../../core/rule.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Decision } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { statOf } from "../../lib/file-names.ts";
import { unique } from "../../lib/list.ts";
import { byName } from "../../lib/table.ts";
import { workTreeOf } from "../../state/checkpoints/project.ts";
import { findGitRepo, linkedWorktrees, mainTop } from "../../workspace/git/locate.ts";
import { inRealFolder, isWithin, resolveIn } from "../../workspace/paths.ts";

const MAX_SCOPE = 20;
/** A replacement of more text than this is no small edit. */
const MAX_SMALL_EDIT = 2000;

/** The programs whose uses of files are all that they change. */
const FILE_PROGRAMS = ["rm", "unlink", "mv", "cp", "tee", "truncate", "touch", "sed", "mkdir", "rmdir"];

/** The arguments with which those also change files that they do not name: backups, links in a folder, sed's `w`. */
const REACHES_FURTHER = byName<RegExp>({
  cp: /^(-\w*[abrRS]|--(archive|backup|parents|recursive|suffix))/,
  mv: /^(-\w*[bS]|--(backup|suffix))/,
  sed: /^(-[a-zA-Z]*?i.|--in-place=)|(^|[^a-z]|\/[gip]+)[wW]\s/,
  git: /^:\(/,
});

const localCalls = ({ calls }: Decision): Call[] => calls.filter(({ remote }) => !remote);

/** Each write and deletion on this machine, with the call that makes it, unless a file tool does. */
export const changesOf = (decision: Decision): { use: FileUse; call?: Call }[] =>
  [
    ...decision.files.map((use) => ({ use })),
    ...localCalls(decision).flatMap((call) => call.files.map((use) => ({ use, call }))),
  ].filter(({ use }) => changes(use));

export interface Reach {
  /** The work trees besides the project's own that the call may change. */
  trees: string[];
  /** The files that it names for deletion or overwriting, which a work tree may not hold. */
  named: string[];
  /** The files that it deletes or overwrites, with their permissions. */
  touched: string[];
}

export function reachOf(decision: Decision, context: Context): Reach {
  const { workspace } = context;
  const reach: Reach = { trees: [], named: [], touched: [] };
  const removed = [...localCalls(decision).map(removedByGit), decision.tool && removedByTool(decision.tool, workspace)];
  const removals = removed.flatMap((folder) => (folder && removalOf(folder, workspace)) || []);
  for (const { use, call } of changesOf(decision).concat(removals.map((use) => ({ use })))) {
    // An append loses nothing, and under a folder git touches only what it tracks.
    if (use.keepsContent && (use.access === "write" || call?.program === "git")) continue;
    const { files, repos } = doomedBy(use, workspace);
    const paths = files.map((file) => file.path);
    const stake = paths.length > 1 || repos.length > 0 ? stakeOf(use, context) : { named: paths, worktrees: [] };
    reach.touched = reach.touched.concat(paths);
    reach.named = reach.named.concat(stake.named);
    reach.trees.push(...stake.worktrees);
  }
  const saved = decision.saves.flatMap(({ savedIn }) => (savedIn && workTreeOf(savedIn, workspace)) || []);
  const trees = [...reach.trees, ...saved, ...worktreesReached(decision, workspace)];
  return { ...reach, named: unique(reach.named), trees: unique(trees) };
}

/** The files and folders that `chmod` is given. */
export const chmodsOf = (decision: Decision): string[] =>
  localCalls(decision)
    .flatMap(({ program, operands, cwd }) => (program === "chmod" ? operands.map((word) => resolveIn(cwd, word)) : []))
    .filter((file) => isKnown(file) && statOf(file))
    .slice(0, MAX_SCOPE);

/** The project's worktrees that the call runs in or names. */
function worktreesReached(decision: Decision, workspace: Workspace): string[] {
  const git = findGitRepo(workspace.root, workspace);
  const linked = git ? linkedWorktrees(git, workspace) : [];
  if (!git || linked.length === 0) return [];
  const cwd = decision.tool?.cwd ?? workspace.root;
  const inTool = [...JSON.stringify(decision.tool?.input ?? "").matchAll(/"(?:[^"\\]|\\.){1,500}"/g)];
  const paths = [
    ...(decision.tool
      ? [cwd, ...inTool.flatMap(([text]) => (text.includes("\\n") ? [] : resolveIn(cwd, text.slice(1, -1))))]
      : []),
    ...changesOf(decision).map(({ use }) => use.path),
    ...localCalls(decision).flatMap((call) => [call.cwd, ...call.operands.map((word) => resolveIn(call.cwd, word))]),
  ].map((file) => workspace.realPath(file.split(UNKNOWN)[0] ?? ""));
  // The innermost comes first, since worktrees often lie inside the main one.
  const tops = [mainTop(git), ...linked].map(workspace.realPath).sort((a, b) => b.length - a.length);
  const reached = paths.flatMap((file) => tops.find((top) => isWithin(file, top)) ?? []);
  return unique(reached).filter((top) => workTreeOf(top, workspace) === top);
}

/** The paths under which all of a call's changes lie, where that is known. It tells them from other people's. */
export function scopeOf(decision: Decision, workspace: Workspace): string[] | undefined {
  if (decision.tool || decision.calls.length + decision.files.length === 0) return undefined;
  const uses = changesOf(decision).map(({ use }) => use);
  const writes = uses.filter(({ access }) => access === "write").flatMap((use) => use.matches ?? use);
  if (writes.some((use) => isKnown(use.path) && isLink(use.path))) return undefined;
  const scope = uses.map((use) => use.path);
  for (const call of decision.calls) {
    if (!onlyReads(call) && call.args.some((word) => REACHES_FURTHER.get(call.program)?.test(word))) return undefined;
    const git = call.program === "git" && isConfinedGit(call) ? call.git.repo : undefined;
    // Removing or moving a submodule also rewrites `.gitmodules`.
    if (git) scope.push(path.join(git.top, ".git"), path.join(git.top, ".gitmodules"), git.commonDir);
    else if (!onlyReads(call) && (call.script || !FILE_PROGRAMS.includes(call.program))) return undefined;
  }
  if (scope.length === 0 || scope.length > MAX_SCOPE || !scope.every(isKnown)) return undefined;
  const folders = scope.map((file) => file.replace(/[\\/][^\\/]*[*?[].*/s, ""));
  return unique(folders.flatMap((file) => [inRealFolder(file, workspace), workspace.realPath(file)]));
}

/** A write through a link, soft or hard, also changes a file of another name. */
function isLink(file: string): boolean {
  const stats = statOf(file);
  return stats !== undefined && (stats.isSymbolicLink() || (stats.isFile() && stats.nlink > 1));
}

/** Whether a git call changes only the repository and the files that it names. */
function isConfinedGit({ subcommand = "", operands, files, git }: Call): boolean {
  if (subcommand === "checkout" && !restoredBy(git)) return false;
  if (subcommand === "stash") return ["drop", "clear"].includes(operands[0] ?? "");
  const namesFiles = ["checkout", "restore", "rm", "mv"].includes(subcommand) && files.length > 0;
  return ["add", "branch", "tag"].includes(subcommand) || (namesFiles && files.length >= operands.length);
}

export function isSmallEdit(decision: Decision): boolean {
  const isSmall = ({ edit, access, keepsContent }: FileUse): boolean =>
    edit?.kind === "replace"
      ? edit.replacements.reduce((sum, { from }) => sum + from.length, 0) <= MAX_SMALL_EDIT
      : edit?.kind === "append" ||
        (edit?.kind === "cell" && edit.mode !== "delete") ||
        (access === "write" && !!keepsContent);
  const uses = changesOf(decision).map(({ use }) => use);
  return uses.length > 0 && uses.every(isSmall) && decision.calls.every(onlyReads);
}
