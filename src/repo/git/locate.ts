import path from "node:path";
import type { GitRepo } from "../../model/git-repo.ts";
import type { Repo } from "../../model/repo.ts";

/** The repository that `folder` lies in. */
export function findGitRepo(folder: string, repo: Repo): GitRepo | undefined {
  for (const top of foldersUp(repo.realPath(folder))) {
    const found = gitRepoAt(top, repo);
    if (found) return found;
  }
  return undefined;
}

/** The repository, linked worktree or submodule whose top is this very folder. */
export function gitRepoAt(top: string, repo: Repo): GitRepo | undefined {
  const dotGit = path.join(top, ".git");
  if (repo.kindOf(dotGit)) return openGitDir(dotGit, top, repo);
  const bare =
    path.basename(top) !== ".git" && ["HEAD", "objects", "refs"].every((name) => repo.kindOf(path.join(top, name)));
  return bare ? openGitDir(top, top, repo) : undefined;
}

/** `dotGit` is a git folder, or a file that points to one. */
export function openGitDir(dotGit: string, top: string, repo: Repo): GitRepo {
  const pointer = repo.kindOf(dotGit) === "file" && /^gitdir: (.+)/.exec(repo.readText(dotGit) ?? "")?.[1];
  const gitDir = pointer ? path.resolve(path.dirname(dotGit), pointer.trim()) : dotGit;
  const common = repo.kindOf(path.join(gitDir, "commondir")) && repo.readText(path.join(gitDir, "commondir"));
  return { top, gitDir, commonDir: common ? path.resolve(gitDir, common.trim()) : gitDir, options: [] };
}

export const isLinkedWorktree = (git: GitRepo): boolean => git.gitDir !== git.commonDir;

/** The top of the work tree that the repository was first made with. */
export const mainTop = (git: GitRepo): string =>
  isLinkedWorktree(git) && path.basename(git.commonDir) === ".git" ? path.dirname(git.commonDir) : git.top;

/** The tops of the work trees that `git worktree add` made. */
export function linkedWorktrees({ commonDir }: GitRepo, repo: Repo): string[] {
  const folder = path.join(commonDir, "worktrees");
  return repo.list(folder).flatMap((name) => {
    const dotGit = repo.readText(path.join(folder, name, "gitdir"))?.trim();
    return dotGit ? [path.dirname(path.resolve(folder, name, dotGit))] : [];
  });
}

/** `folder`, then each folder above it. */
export function* foldersUp(folder: string): Generator<string> {
  for (let each = folder; ; each = path.dirname(each)) {
    yield each;
    if (each === path.dirname(each)) return;
  }
}
