import type { GitRepo } from "./git-repo.ts";

/** Local work that a call would discard. */
export type Loss =
  /** Files under these absolute paths, which may be shell patterns. `some`: which of them is not known. */
  | { kind: "files"; paths: string[]; some?: boolean }
  | ChangesLoss
  /** The stash entries from `stash@{first}` to `stash@{last}`, or to the oldest. */
  | { kind: "stashes"; git: GitRepo; first: number; last?: number }
  /** The named branches, or any. Those that are `gone` by then no longer hold their commits. */
  | { kind: "branches"; git: GitRepo; names?: string[]; gone: string[] }
  | { kind: "worktree"; path: string }
  | { kind: "several"; losses: Loss[] };

/** Uncommitted changes to the files that git's pathspecs name. */
export interface ChangesLoss {
  kind: "changes";
  git: GitRepo;
  cwd: string;
  pathspecs: string[];
  /** The commit whose files take their place, tracked here or not. */
  source?: string;
  /** How far it reaches beyond tracked files. */
  reach?: "untracked" | "ignored";
  /** The files go altogether, and submodules with them. */
  removes?: boolean;
  /** Only some go, so one that cannot be saved is no cause to ask. */
  some?: boolean;
}
