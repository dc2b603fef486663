import vm from "node:vm";
import { codeOf } from "../../lib/errors.ts";

export const RAN_AWAY = Symbol("ran away");

/**
 * Maps the items, and cuts off any one that takes longer than the limit, even inside a regular expression.
 * They share a timer for as long as it lasts, since each timer costs a thread.
 */
export function mapWithin<Item, Result>(
  timeout: number,
  items: Item[],
  work: (item: Item) => Result,
): (Result | typeof RAN_AWAY)[] {
  const results: (Result | typeof RAN_AWAY)[] = [];
  // A script can reach only globals, and a context of its own would cost a millisecond.
  Reflect.set(globalThis, "rulesmithMap", () => {
    for (const item of items.slice(results.length)) results.push(work(item));
  });
  while (results.length < items.length) {
    const first = results.length;
    try {
      vm.runInThisContext("rulesmithMap()", { timeout, displayErrors: false });
    } catch (error) {
      if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      if (results.length === first) results.push(RAN_AWAY);
    }
  }
  return results;
}
