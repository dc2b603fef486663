import fs from "node:fs";
import path from "node:path";
import { isSecret } from "../../analysis/secret-files.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { ChangesLoss } from "../../core/loss.ts";
import type { Context } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { codeOf } from "../../lib/errors.ts";
import { gitRepoAt, isLinkedWorktree, mainTop } from "../../workspace/git/locate.ts";
import { isWithin, projectPath } from "../../workspace/paths.ts";
import type { SavedFile, SavedTree } from "./format.ts";
import { readStatus, type Status } from "./status.ts";
import { Unsavable } from "./unsavable.ts";

/** The hook has a few seconds, and must not fill the disk. */
const MAX_FILES = 5000;
export const MAX_MEGABYTES = 25;

/** What a package manager or an interpreter makes again is nobody's work, ignored or not. */
export const isGenerated = (file: string): boolean => /(^|\/)(node_modules|__pycache__|\.venv)(\/|$)/.test(file);

/** Undefined when the file, or a folder on the way to it, is not there. */
export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === "EACCES") throw new Unsavable(`${file} cannot be read`);
    return undefined;
  }
}

/** The uncommitted work that a loss would take from one work tree. It may hold no files. */
export function filesAtStake(loss: ChangesLoss, context: Context): SavedTree {
  const { git, removes, some } = loss;
  const { workspace } = context;
  const status = readStatus(loss, workspace);
  const absolute = (file: string) => path.join(git.top, file);
  const shown = (file: string) => projectPath(absolute(file), workspace.realPath(workspace.root));
  const secret = (file: string) => isSecret(absolute(file), context);

  for (const file of overwrittenBySource(loss, status, workspace))
    status.changed.set(file, { path: file, index: null });
  const changed = [...status.changed.values()].filter((file) => file.index || !isGenerated(file.path));
  if (changed.length > MAX_FILES) throw new Unsavable(`it is more than ${MAX_FILES} files`);

  const nested =
    removes && !some && status.nested.find((folder) => !isGenerated(folder) && holdsWork(absolute(folder), workspace));
  if (nested) throw new Unsavable(`${shown(nested)} is a repository of its own, with work that exists nowhere else`);
  const unreadable = changed.find((file) => file.path.includes("\uFFFD"));
  if (unreadable) throw new Unsavable(`the name of ${shown(unreadable.path)} is not valid UTF-8`);
  const blocked = !removes && changed.find((file) => file.index && isInTheWay(absolute(file.path), git));
  if (blocked) throw new Unsavable(`a folder and a file have changed places at ${shown(blocked.path)}`);

  const atRisk = [...changed.map((file) => file.path), ...(removes ? status.ignored : [])];
  const lostSecret = !some && atRisk.find((file) => secret(file) && isOnlyCopy(file, git, workspace));
  if (lostSecret) throw new Unsavable(`it includes ${shown(lostSecret)}, and a secret file is never saved`);

  const own = measure(
    changed.filter((file) => !secret(file.path)),
    git,
  );
  if (own.bytes > MAX_MEGABYTES << 20) throw new Unsavable(`it is larger than ${MAX_MEGABYTES} MB`);
  const tree = {
    top: git.top,
    linked: isLinkedWorktree(git),
    head: status.head,
    branch: status.branch,
    files: own.files,
  };
  if (!removes || some || own.files.length === 0 || own.files.length + status.unchanged.length > MAX_FILES) return tree;

  // Git has these already, but with them a removed folder comes back whole.
  const others = measure(
    status.unchanged.filter((file) => !secret(file.path)),
    git,
  );
  return own.bytes + others.bytes > MAX_MEGABYTES << 20 ? tree : { ...tree, files: [...own.files, ...others.files] };
}

function measure(listed: SavedFile[], git: GitRepo): { files: SavedFile[]; bytes: number } {
  let bytes = 0;
  const files = listed.map((file) => {
    const stats = statOf(path.join(git.top, file.path));
    if (!stats?.isFile() && !stats?.isSymbolicLink()) return file;
    bytes += stats.size;
    return { ...file, mode: stats.mode };
  });
  return { files, bytes };
}

/** Files that are not tracked here, but that a checkout from another commit would overwrite. */
function overwrittenBySource(loss: ChangesLoss, status: Status, workspace: Workspace): string[] {
  const { git, cwd, pathspecs, source } = loss;
  if (source === undefined) return [];
  const onlyThere = ["diff-index", "--cached", "-z", "--name-only", "--diff-filter=D", source, "--", ...pathspecs];
  // A commit that cannot be seen yet may hold any of them.
  const files =
    workspace.tryGit(git, onlyThere, cwd) ?? readStatus({ ...loss, reach: "untracked" }, workspace).changed.keys();
  return [...files].filter((file) => !status.changed.has(file) && statOf(path.join(git.top, file)));
}

/** Git clears away a folder that stands where it writes a file, and a file that stands where it needs a folder. */
function isInTheWay(file: string, { top }: GitRepo): boolean {
  let nearest = file;
  while (nearest !== top && !statOf(nearest)) nearest = path.dirname(nearest);
  return nearest !== top && statOf(nearest)?.isDirectory() === (nearest === file);
}

/** A worktree's secret is often a link to the main one's, or a copy of it. */
function isOnlyCopy(file: string, git: GitRepo, workspace: Workspace): boolean {
  const here = path.join(git.top, file);
  const original = path.join(mainTop(git), file);
  return (
    statOf(here)?.isFile() === true && (here === original || workspace.readText(here) !== workspace.readText(original))
  );
}

function holdsWork(folder: string, workspace: Workspace): boolean {
  const git = gitRepoAt(folder, workspace);
  if (!git) return false;
  const isEmpty = (args: string[]) => workspace.tryGit(git, args)?.length === 0;
  if (!isEmpty(["status", "--porcelain", "--untracked-files=normal"])) return true;
  return (
    isWithin(git.commonDir, folder) &&
    !isEmpty(["rev-list", "-1", "--exclude=refs/tags/*", "--all", "--not", "--remotes"])
  );
}
