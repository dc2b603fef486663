import type { PastEvent } from "../../clients/protocol/transcripts.ts";
import { shortHash } from "../../lib/hash.ts";
import { shortCopy } from "./call-text.ts";

/** What happens in this many sessions is no accident. */
export const MIN_SESSIONS = 3;
const MAX_KINDS = 2000;

/** Finds commands that fail the same way in session after session: the same program, with the same first line of output. */
export class RepeatedFailures<Sample extends { time?: string }> {
  private readonly kinds = new Map<string, { first: Sample; sessions: Set<string> }>();

  /** `sample` is called for a failure that is the earliest of its kind so far. */
  add(
    command: string,
    { error: output = "", session, time = "" }: PastEvent & { kind: "result" },
    sample: (key: string, error: string) => Sample,
  ): void {
    const program = /^\s*(?:cd [^\n;&]*(?:&&|;|\n)\s*)?(\S+)/.exec(command)?.[1];
    const error = /\S.*/.exec(output)?.[0];
    if (!error) return;
    const key = shortHash(JSON.stringify([program, error.replace(/\d+/g, "0")]));
    const known = this.kinds.get(key);
    const first = known && (known.first.time ?? "") <= time ? known.first : sample(key, shortCopy(error));
    const kind = { first, sessions: (known?.sessions ?? new Set<string>()).add(session) };
    // The kind that was seen longest ago is the one to forget.
    this.kinds.delete(key);
    this.kinds.set(key, kind);
    for (const oldest of this.kinds.keys()) {
      if (this.kinds.size <= MAX_KINDS) break;
      this.kinds.delete(oldest);
    }
  }

  /** The first failure of each kind that repeats, with its number of sessions. */
  repeated(): [Sample, number][] {
    return [...this.kinds.values()].flatMap(({ first, sessions }) =>
      sessions.size >= MIN_SESSIONS ? [[first, sessions.size] as [Sample, number]] : [],
    );
  }
}
