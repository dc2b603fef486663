import type { Call } from "../../../core/call.ts";
import type { GitRepo } from "../../../core/git-repo.ts";

/** What a part of the line can have changed, and what is kept of it. */
export interface Facts {
  /** By its top: a repository or worktree that the line makes. */
  made: GitRepo;
  /** By work tree: each branch that was checked out. */
  head: string;
  formerHead: string;
  /** By repository and full name: whether a ref exists. */
  ref: boolean;
  /** By repository and key. */
  config: string;
  /** By repository and new name: what a branch was first called. */
  renamed: string;
  /** By repository. */
  newBranch: string;
  deletedBranch: string;
  stash: Call;
  commit: Call;
  /** By work tree: calls that take files out of the index. */
  unstage: Call;
  /** For the whole line: calls that write or delete files. */
  fileChange: Call;
}

/** A longer history of one fact is cut to its end, so that a long line takes linear time. */
const MAX_RECALLED = 200;

/** What the calls of one command line change, each fact stamped with its call's position. */
export class Timeline {
  /** How many calls have left their facts. */
  length = 0;
  private readonly entries = new Map<string, { position: number; value: unknown }[]>();

  note<Kind extends keyof Facts>(kind: Kind, subject: string, position: number, value: Facts[Kind]): void {
    const key = `${kind} ${subject}`;
    const entries = this.entries.get(key) ?? [];
    entries.push({ position, value });
    this.entries.set(key, entries);
  }

  /** The latest values from before `position`, oldest first. */
  before<Kind extends keyof Facts>(kind: Kind, subject: string, position: number, most = MAX_RECALLED): Facts[Kind][] {
    const entries = this.entries.get(`${kind} ${subject}`) ?? [];
    let end = 0;
    for (let limit = entries.length; end < limit; ) {
      const middle = (end + limit) >> 1;
      if ((entries[middle]?.position ?? position) < position) end = middle + 1;
      else limit = middle;
    }
    return entries.slice(Math.max(0, end - most), end).map(({ value }) => value as Facts[Kind]);
  }
}
