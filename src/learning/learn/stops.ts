import { DAY_MS } from "../../lib/time.ts";

export const RECENT_DAYS = 30;

export const isRecent = (time: number): boolean => time > Date.now() - RECENT_DAYS * DAY_MS;

/** Calls that the same proposals bear on. */
interface Group {
  /** For each finding that stops them today, the key of the habit that would lift it, or "". */
  liftedBy: string[];
  /** The keys of the new rules that would stop them. */
  stoppedBy: string[];
  all: number;
  recent: number;
}

/** Counts stopped calls so that the effect of any choice of proposals can be told without reading them again. */
export class StopCounts {
  /** Whether any call is recent. If none is, all sessions are counted. */
  hasRecent = false;
  private readonly groups = new Map<string, Group>();

  add(liftedBy: string[], stoppedBy: string[], time: string | undefined): void {
    const recent = isRecent(Date.parse(time ?? ""));
    this.hasRecent ||= recent;
    if (liftedBy.length + stoppedBy.length === 0) return;
    const key = JSON.stringify([liftedBy, stoppedBy]);
    const group = this.groups.get(key) ?? { liftedBy, stoppedBy, all: 0, recent: 0 };
    this.groups.set(key, group);
    group.all++;
    if (recent) group.recent++;
  }

  /** How many calls are stopped once the proposals with these keys are accepted. */
  under(accepted: string[]): number {
    return [...this.groups.values()]
      .filter(
        ({ liftedBy, stoppedBy }) =>
          liftedBy.some((key) => !accepted.includes(key)) || stoppedBy.some((key) => accepted.includes(key)),
      )
      .reduce((sum, { all, recent }) => sum + (this.hasRecent ? recent : all), 0);
  }
}
