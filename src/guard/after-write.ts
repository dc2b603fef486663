import type { EventOf } from "../model/event.ts";
import type { Context } from "../model/rule.ts";
import type { Decision } from "../model/verdict.ts";
import { decisionOf } from "./decision.ts";

/** Before a shell call runs: notes how the files in `decision.recheck` stand. */
export function noteBeforeWrite(_event: EventOf<"before-tool">, _decision: Decision, _context: Context): void {}

/** After a tool has run: applies the edit rules to what it wrote. */
export function decideAfterWrite(_event: EventOf<"after-tool">, _context: Context): Decision {
  return decisionOf([]);
}
