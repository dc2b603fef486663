import vm from "node:vm";
import { codeOf } from "../lib/errors.ts";

export class DeadlineError extends Error {}

/** Most clients run a call whose hook timed out, so the hook must give up first, and say so. */
export class Deadline {
  readonly seconds: number;
  private readonly end: number;

  constructor(milliseconds: number) {
    this.seconds = milliseconds / 1000;
    this.end = Date.now() + milliseconds;
  }

  passed(): boolean {
    return Date.now() >= this.end;
  }

  /** Runs synchronous work, and cuts it off at the deadline, even inside a regular expression. */
  run<Result>(work: () => Result): Result {
    // A script can reach only globals, and a context of its own would cost a millisecond.
    Reflect.set(globalThis, "rulesmithWork", work);
    try {
      return vm.runInThisContext("rulesmithWork()", {
        timeout: Math.max(1, this.end - Date.now()),
        displayErrors: false,
      });
    } catch (error) {
      if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new DeadlineError(`its deadline of ${this.seconds} seconds passed`);
    }
  }
}
