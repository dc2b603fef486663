import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";

/** The records that a git command prints, NUL-separated with `-z` and else one a line. Undefined when it fails. */
export function queryGit(
  git: GitRepo,
  args: string[],
  workspace: Workspace,
  cwd: string = git.top,
): string[] | undefined {
  return workspace
    .git(cwd, [...git.options, ...args])
    ?.split(args.includes("-z") ? "\0" : "\n")
    .filter(Boolean);
}
