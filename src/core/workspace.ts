export type Env = Record<string, string | undefined>;

/** The project and the machine around it. Facts are fetched when asked for, and remembered. */
export interface Workspace {
  root: string;
  home: string;
  env: Env;
  /** Every client's hook settings, relative to the project or starting with `~/`. */
  hookSettings: string[];
  /** A branch to take as the project's current one, for judging a call from the past. */
  branch?: string;
  /** Follows symbolic links. */
  kindOf(path: string): "file" | "folder" | undefined;
  readText(path: string): string | undefined;
  list(folder: string): string[];
  /** With symbolic links resolved, as far as the path exists. */
  realPath(path: string): string;
  /** The output of a git command that changes nothing, or undefined when it fails. */
  git(cwd: string, args: string[]): string | undefined;
}
