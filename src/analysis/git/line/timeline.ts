import type { GitFacts } from "../../../core/git-state.ts";

/** A longer history of one fact is cut to its end, so that a long line takes linear time. */
const MAX_RECALLED = 200;

/** What the calls of one command line change, each fact stamped with its call's position. */
export class Timeline {
  private readonly entries = new Map<string, { position: number; value: unknown }[]>();

  note<Kind extends keyof GitFacts>(kind: Kind, subject: string, position: number, value: GitFacts[Kind]): void {
    const key = `${kind} ${subject}`;
    const entries = this.entries.get(key) ?? [];
    entries.push({ position, value });
    this.entries.set(key, entries);
  }

  /** The latest values from before `position`, oldest first. */
  before<Kind extends keyof GitFacts>(
    kind: Kind,
    subject: string,
    position: number,
    max = MAX_RECALLED,
  ): GitFacts[Kind][] {
    const entries = this.entries.get(`${kind} ${subject}`) ?? [];
    let end = 0;
    for (let limit = entries.length; end < limit; ) {
      const middle = (end + limit) >> 1;
      if ((entries[middle]?.position ?? position) < position) end = middle + 1;
      else limit = middle;
    }
    return entries.slice(Math.max(0, end - max), end).map(({ value }) => value as GitFacts[Kind]);
  }
}
