import { idsOf, unique } from "../../../lib/list.ts";
import { fails, meets, passes, type Run } from "./run.ts";

export interface GateResult {
  verdict: "accepted" | "trial" | "rejected";
  /** Targeted blockers whose failures fell by at least two thirds. */
  gained: string[];
  /** Checks whose pass rate fell by at least two thirds of all runs. */
  lost: string[];
}

const count = (runs: Run[], test: (run: Run) => boolean): number => runs.filter(test).length;

// The two sides may hold different numbers of runs. Cross-multiplying keeps exactly two thirds exact.
function gains(target: string, before: Run[], after: Run[]): boolean {
  const failedBefore = count(before, (run) => meets(run, target));
  const failedAfter = count(after, (run) => fails(run, target));
  return failedBefore > 0 && 3 * failedAfter * before.length <= failedBefore * after.length;
}

function loses(check: string, before: Run[], after: Run[]): boolean {
  const passedBefore = count(before, (run) => passes(run, check));
  const passedAfter = count(after, (run) => passes(run, check) || !fails(run, check));
  return 3 * (passedBefore * after.length - passedAfter * before.length) >= 2 * before.length * after.length;
}

/**
 * Judges edits by the runs that followed them, check by check. `references` are the runs of the rules that were
 * edited and of the last proven rules, so that small losses cannot add up unnoticed over several trials.
 */
export function gate(targets: string[], references: Run[][], after: Run[]): GateResult {
  const checks = unique(references.flat().flatMap((run) => idsOf(run.checks)));
  const lost = checks.filter((check) => references.some((before) => loses(check, before, after)));
  const gained = targets.filter((target) => references.some((before) => gains(target, before, after)));
  return { verdict: lost.length ? "rejected" : gained.length ? "accepted" : "trial", gained, lost };
}
