import path from "node:path";
import type { FileUse } from "../../core/call.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Context } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { wildcard } from "../../lib/glob/wildcard.ts";
import { unique } from "../../lib/list.ts";
import { memoize } from "../../lib/memoize.ts";
import { findGitRepo, gitRepoAt, isLinkedWorktree, mainTop } from "../../workspace/git/locate.ts";
import { isWithin, projectPath } from "../../workspace/paths.ts";
import { inProject } from "../../workspace/places.ts";
import { pathInWords } from "../wording.ts";
import { type Doomed, doomedBy, takesSome } from "./doomed.ts";
import { isOutput, pastLimit, SECRET, whyNotSaved } from "./limits.ts";

/** More paths than this would not fit on a command line on Windows. */
const MAX_PATHSPECS = 50;

/** What a deletion or an overwrite would take. */
export interface Stake {
  /** Some of it exists nowhere else. */
  isWork: boolean;
  /** Why some of that work cannot be saved. */
  unsaved?: string;
  /** What to save besides the project's own files: ignored and outside files, as far as they fit the limits. */
  named: string[];
  /** The project's worktrees among it, each of which takes a checkpoint of its own. */
  worktrees: string[];
}

/** `kept`: git has the same content. `changed`: tracked or unignored, and git has not. Others are ignored. */
type Statuses = Map<string, "kept" | "changed">;

function statusesIn(git: GitRepo, roots: string[], workspace: Workspace): Statuses {
  const inside = roots.filter((root) => isWithin(root, git.top)).map((root) => projectPath(root, git.top));
  const names = inside.length > MAX_PATHSPECS ? unique(inside.map((name) => path.posix.dirname(name))) : inside;
  const pathspecs = names.length > MAX_PATHSPECS ? [] : names.map((name) => `:(literal)${name}`);
  const list = ["ls-files", "-z", "-v", "--cached", "--modified", "--others", "--exclude-standard", "--", ...pathspecs];
  const statuses: Statuses = new Map();
  // Any tag but H marks a file that differs, or that git has been told not to look at.
  for (const record of workspace.git(git, list)) {
    const file = path.join(git.top, record.slice(2));
    if (statuses.get(file) !== "changed") statuses.set(file, record.startsWith("H") ? "kept" : "changed");
  }
  return statuses;
}

const hasOwnCommits = (git: GitRepo, workspace: Workspace): boolean =>
  workspace.tryGit(git, ["rev-list", "-1", "--exclude=refs/tags/*", "--all", "--not", "--remotes"])?.length !== 0;

/** A worktree's secret is often a copy of the main one's. */
function isCopy(file: string, git: GitRepo | undefined, workspace: Workspace): boolean {
  if (!git || !isLinkedWorktree(git)) return false;
  const original = path.join(mainTop(git), path.relative(git.top, file));
  const text = workspace.kindOf(original) && workspace.readText(original);
  return text !== undefined && original !== file && text === workspace.readText(file);
}

/** Sorts files by what would keep them: git, the project's checkpoint, or nothing unless they are saved by name. */
function sortOut({ roots, files, repos }: Doomed, { workspace }: Context) {
  const own = findGitRepo(workspace.root, workspace);
  /** A bare repository has no work tree. Its files are ordinary ones of whatever lies around it. */
  const repoOf = memoize((folder): GitRepo | undefined => {
    const git = findGitRepo(folder, workspace);
    if (!git || git.gitDir !== git.top) return git;
    return path.dirname(git.top) === git.top ? undefined : repoOf(path.dirname(git.top));
  });
  const statusesByTop = memoize((top) => statusesIn(repoOf(top) as GitRepo, roots, workspace));
  const isProjects = (git: GitRepo): boolean => git.commonDir === own?.commonDir;
  /** A repository inside the project is in its checkpoint, unless the one around it ignores it. */
  const isCovered = memoize((top): boolean => {
    if (isProjects(repoOf(top) as GitRepo)) return !isWithin(workspace.home, top);
    const outer = repoOf(path.dirname(top));
    if (!inProject(top, workspace) || !outer) return inProject(top, workspace);
    return isCovered(outer.top) && !workspace.tryGit(outer, ["check-ignore", "--", projectPath(top, outer.top)]);
  });

  const sorted = files.map((file) => {
    const git = repoOf(path.dirname(file.path));
    const status = git && statusesByTop(git.top).get(file.path);
    const covered = git ? status !== undefined && isCovered(git.top) : inProject(file.path, workspace);
    const isBuildOutput = status === undefined && isOutput(shortName(file.path, git, workspace));
    return { ...file, git, covered, isWork: status !== "kept" && !isBuildOutput };
  });
  const nested = repos.flatMap((top) => gitRepoAt(top, workspace) ?? []);
  const gitFolders = [
    ...roots.filter((root) => path.basename(root) === ".git").map((root) => path.dirname(root)),
    ...repos,
  ];
  for (const git of gitFolders.flatMap((top) => gitRepoAt(top, workspace) ?? [])) {
    if (isProjects(git)) continue;
    const folder = path.join(git.top, ".git");
    const isWork = git.commonDir === folder && hasOwnCommits(git, workspace);
    const inside = doomedBy({ access: "delete", path: folder, recursive: true }, workspace).files;
    const others = sorted.filter((file) => !isWithin(file.path, folder));
    sorted.length = 0;
    for (const file of [...others, ...inside.map((each) => ({ ...each, git, covered: false, isWork }))])
      sorted.push(file);
  }
  return { sorted, worktrees: nested.filter(isProjects).map(({ top }) => top) };
}

/** The part of a path that may mark it as build output. The folders that the project itself lies in do not. */
function shortName(file: string, git: GitRepo | undefined, workspace: Workspace): string {
  const bases = [git?.top, workspace.realPath(workspace.root), workspace.home];
  const base = bases.find((folder) => folder !== undefined && isWithin(file, folder));
  return projectPath(file, base ?? path.dirname(path.dirname(file)));
}

/** What a use of files would take, and how much of that can be saved. It writes nothing. */
export function stakeOf(use: FileUse, context: Context, { exceptSecretsNamed = false } = {}): Stake {
  const { workspace } = context;
  const doomed = doomedBy(use, workspace);
  const { sorted, worktrees } = sortOut(doomed, context);
  const roots = new Set(doomed.roots);
  const isNamed = (file: string) => roots.has(file) || use.names?.some((name) => wildcard(name)(path.basename(file)));
  const problems: string[] = [];
  const savable = sorted.filter(({ path: file, stats, git, isWork, covered }) => {
    const why = isWork || !covered ? whyNotSaved(file, stats, context) : undefined;
    const isExcepted = why === SECRET && ((exceptSecretsNamed && isNamed(file)) || isCopy(file, git, workspace));
    if (why && isWork && !isExcepted) problems.push(`${pathInWords(file, workspace)} is ${why}`);
    return !why && !covered;
  });
  const work = savable.filter(({ isWork }) => isWork);
  const notEntered = doomed.notEntered.filter(
    (folder) => !isOutput(`${shortName(folder, findGitRepo(folder, workspace), workspace)}/`),
  );
  const excess = notEntered.length > 0 ? "more files than Guard can look through" : pastLimit(work);
  if (excess) problems.push(`it holds ${excess} that git does not keep`);
  return {
    isWork: notEntered.length > 0 || worktrees.length > 0 || sorted.some(({ isWork }) => isWork),
    unsaved: takesSome(use) ? undefined : problems[0],
    named: ([savable, work].find((files) => !pastLimit(files)) ?? []).map((file) => file.path),
    worktrees,
  };
}
