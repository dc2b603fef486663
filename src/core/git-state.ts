import type { Call } from "./call.ts";
import type { GitRepo } from "./git-repo.ts";
import type { Workspace } from "./workspace.ts";

/** Git as one call will find it: what is on disk, changed by the earlier calls of its line. */
export interface GitState {
  readonly call: Call;
  readonly workspace: Workspace;
  readonly repo: GitRepo | undefined;
  /** The branch that is checked out: a name, `NO_BRANCH` or `UNKNOWN`. */
  readonly branch: string;
  hasRef(name: string): boolean;
  /** The full names of the refs under `prefix`, with the branches that the line has made. */
  refs(prefix: string): string[];
  /** Splits a name such as `origin/main`. */
  remoteBranch(name: string): { remote: string; branch: string } | undefined;
  config(name: string): string | undefined;
  /** Every value of a setting, the one in force last. */
  configValues(name: string): string[];

  /** The subject of facts about the work tree. */
  readonly tree: string;
  /** The subject of facts about the repository, or about one name in it. */
  shared(name?: string): string;
  /** What the earlier calls did to a subject, oldest first. */
  all<Kind extends keyof GitFacts>(kind: Kind, subject: string): GitFacts[Kind][];
  last<Kind extends keyof GitFacts>(kind: Kind, subject: string): GitFacts[Kind] | undefined;
}

/** The kinds of change that a call can make, with the subject and the value of each. */
export interface GitFacts {
  /** By its top: a repository or worktree that the line makes. */
  made: GitRepo;
  /** By work tree: each branch that was checked out. */
  head: string;
  formerHead: string;
  /** By repository and full name: whether a ref exists. */
  ref: boolean;
  /** By repository and key. */
  config: string;
  /** By repository. */
  newBranch: string;
  /** By work tree: calls that take files out of the index. */
  unstage: Call;
  /** For the whole line: calls that write or delete files. */
  fileChange: Call;
}
