/** Where one checkout of a git repository lies. Paths are absolute. */
export interface GitRepo {
  /** The top of the work tree. For a bare repository, the repository itself. */
  top: string;
  /** Holds what belongs to this work tree alone, such as HEAD and the index. */
  gitDir: string;
  /** Holds what all work trees share: objects, branches and config. */
  commonDir: string;
  /** The options that point git at it, where its folder alone would not. */
  options: string[];
}
