import type { GitRepo } from "./git-repo.ts";

export type Env = Record<string, string | undefined>;

/**
 * The project's files and the machine around them, for one call. Facts are fetched when asked for, and remembered.
 * Undefined or empty means that nothing is there: a read that fails is an error.
 */
export interface Workspace {
  root: string;
  home: string;
  env: Env;
  /** A branch to take as the project's current one, for judging a call from the past. */
  branch?: string;
  /** The kind of checkout to take this one for, in an example. */
  worktree?: "main" | "linked";
  /** Follows symbolic links. A path in a folder that the user may not enter has no kind, as for their commands. */
  kindOf(path: string): "file" | "folder" | undefined;
  readText(path: string): string | undefined;
  list(folder: string): string[];
  /** With symbolic links resolved, as far as the path exists. */
  realPath(path: string): string;
  /**
   * The records that a git command prints: NUL-separated with `-z`, and else one a line. The command must change
   * nothing. A failure is an error.
   */
  git(at: GitRepo | string, args: string[], cwd?: string): string[];
  /** The same, for a question that git answers by failing, which gives undefined. */
  tryGit(this: Workspace, at: GitRepo | string, args: string[], cwd?: string): string[] | undefined;
}
