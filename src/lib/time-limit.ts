import vm from "node:vm";
import { codeOf } from "./errors.ts";

export const TIMED_OUT = Symbol("timed out");

/** Runs synchronous work, and cuts it off after `timeout` milliseconds, even inside a regular expression. */
export function runWithin<Result>(timeout: number, work: () => Result): Result | typeof TIMED_OUT {
  // Only a script can be given a timeout, and a script can reach only globals.
  Reflect.set(globalThis, "rulesmithWork", work);
  try {
    return vm.runInThisContext("rulesmithWork()", { timeout, displayErrors: false });
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    return TIMED_OUT;
  }
}

/** Maps the items, and cuts off any one that takes too long. They share a timer while it lasts, as each costs a thread. */
export function mapWithin<Item, Result>(
  timeout: number,
  items: Item[],
  work: (item: Item) => Result,
): (Result | typeof TIMED_OUT)[] {
  const results: (Result | typeof TIMED_OUT)[] = [];
  while (results.length < items.length) {
    const first = results.length;
    runWithin(timeout, () => {
      for (const item of items.slice(first)) results.push(work(item));
    });
    if (results.length === first) results.push(TIMED_OUT);
  }
  return results;
}
