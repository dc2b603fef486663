import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";
import { foldersUp } from "../paths.ts";

/** The repository that `folder` lies in. */
export function findGitRepo(folder: string, workspace: Workspace): GitRepo | undefined {
  for (const top of foldersUp(workspace.realPath(folder))) {
    const found = gitRepoAt(top, workspace);
    if (found) return found;
  }
  return undefined;
}

/** The repository, linked worktree or submodule whose top is this very folder. */
export function gitRepoAt(top: string, workspace: Workspace): GitRepo | undefined {
  const dotGit = path.join(top, ".git");
  if (workspace.kindOf(dotGit)) return openGitDir(dotGit, top, workspace);
  const bare =
    path.basename(top) !== ".git" &&
    ["HEAD", "objects", "refs"].every((name) => workspace.kindOf(path.join(top, name)));
  return bare ? openGitDir(top, top, workspace) : undefined;
}

/** `dotGit` is a git folder, or a file that points to one. */
export function openGitDir(dotGit: string, top: string, workspace: Workspace): GitRepo {
  const pointer = workspace.kindOf(dotGit) === "file" && /^gitdir: (.+)/.exec(workspace.readText(dotGit) ?? "")?.[1];
  const gitDir = pointer ? path.resolve(path.dirname(dotGit), pointer.trim()) : dotGit;
  const common = workspace.kindOf(path.join(gitDir, "commondir")) && workspace.readText(path.join(gitDir, "commondir"));
  return { top, gitDir, commonDir: common ? path.resolve(gitDir, common.trim()) : gitDir, options: [] };
}

export const isLinkedWorktree = (git: GitRepo): boolean => git.gitDir !== git.commonDir;

/** The top of the work tree that the repository was first made with. */
export const mainTop = (git: GitRepo): string =>
  isLinkedWorktree(git) && path.basename(git.commonDir) === ".git" ? path.dirname(git.commonDir) : git.top;

/** The tops of the work trees that `git worktree add` made. */
export function linkedWorktrees({ commonDir }: GitRepo, workspace: Workspace): string[] {
  const folder = path.join(commonDir, "worktrees");
  return workspace.list(folder).flatMap((name) => {
    const dotGit = workspace.readText(path.join(folder, name, "gitdir"))?.trim();
    return dotGit ? [path.dirname(path.resolve(folder, name, dotGit))] : [];
  });
}

/** The project's folder from the top of its work tree. Empty where it is the top. */
export const subfolderIn = (git: GitRepo, workspace: Workspace): string =>
  path.relative(git.top, workspace.realPath(workspace.root));
