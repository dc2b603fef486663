import { runWithin, TIMED_OUT } from "../lib/time-limit.ts";

export class DeadlineError extends Error {}

/** Most clients run a call whose hook timed out, so the hook must give up first, and say so. */
export class Deadline {
  readonly seconds: number;
  private end: number;

  constructor(milliseconds: number) {
    this.seconds = milliseconds / 1000;
    this.end = Date.now() + milliseconds;
  }

  passed(): boolean {
    return Date.now() >= this.end;
  }

  /** Waits for work that has a time limit of its own, and does not count that time. */
  async pausedFor<Result>(work: () => Promise<Result>): Promise<Result> {
    const start = Date.now();
    const result = await work();
    this.end += Date.now() - start;
    return result;
  }

  /** Runs synchronous work, and cuts it off at the deadline, even inside a regular expression. */
  run<Result>(work: () => Result): Result {
    const result = runWithin(Math.max(1, this.end - Date.now()), work);
    if (result === TIMED_OUT) throw new DeadlineError(`its deadline of ${this.seconds} seconds passed`);
    return result;
  }
}
