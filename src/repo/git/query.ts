import type { GitRepo } from "../../model/git-repo.ts";
import type { Repo } from "../../model/repo.ts";

/** The records that a git command prints, NUL-separated with `-z` and else one a line. Undefined when it fails. */
export function queryGit(git: GitRepo, args: string[], repo: Repo, cwd: string = git.top): string[] | undefined {
  return repo
    .git(cwd, [...git.options, ...args])
    ?.split(args.includes("-z") ? "\0" : "\n")
    .filter(Boolean);
}
