import { idsOf, unique } from "../../../lib/list.ts";
import type { GateResult } from "../state/schema.ts";
import { fails, meets, passes, type Run } from "./run.ts";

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

const onCases = (runs: Run[], names: (string | undefined)[]): Run[] =>
  runs.filter(({ input }) => names.includes(input));

/** Both sides on the cases that they share. Rounds that draw samples would otherwise compare unlike cases. */
function paired(before: Run[], after: Run[]): [Run[], Run[]] {
  const casesOf = (runs: Run[]) => runs.map(({ input }) => input);
  const shared = onCases(before, casesOf(after));
  return shared.length ? [shared, onCases(after, casesOf(shared))] : [before, after];
}

/**
 * Judges edits by the runs that followed them, check by check. `references` are the runs of the rules that were
 * edited and of the last proven rules, so that small losses cannot add up unnoticed over several trials. `oldCases`
 * are also weighed alone, so that a gain on new cases cannot hide their loss.
 */
export function gate(targets: string[], references: Run[][], after: Run[], oldCases: string[] = []): GateResult {
  const checks = unique(references.flat().flatMap((run) => idsOf(run.checks)));
  const pairs = references.map((before) => paired(before, after));
  const old = pairs
    .map(([before, then]): [Run[], Run[]] => [onCases(before, oldCases), onCases(then, oldCases)])
    .filter((sides) => sides.every((runs) => runs.length));
  const lost = checks.filter((check) => [...pairs, ...old].some((pair) => loses(check, ...pair)));
  const gained = targets.filter((target) => pairs.some((pair) => gains(target, ...pair)));
  return { verdict: lost.length ? "rejected" : gained.length ? "accepted" : "trial", gained, lost };
}
