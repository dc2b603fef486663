import { idsOf, uniqueById } from "../../../lib/list.ts";
import type { Blocker, Check, RunRecord } from "../state/schema.ts";

/** The only check of a checker that prints no TAP. */
export const EXIT_CHECK = "exit-status";

/** An execution that has been graded. */
export interface Run {
  id: string;
  /** The name of its case. */
  input?: string;
  record: RunRecord;
  checks: Check[];
  blockers: Blocker[];
  /** `grades` and `met` index the checks and the blockers by id, since the gate looks up every check in every run. */
  grades: Map<string, boolean>;
  met: Set<string>;
}

export function gradedRun(id: string, input: string | undefined, record: RunRecord): Run {
  const checks = uniqueById([...(record.checks ?? []), ...(record.judgement?.checks ?? [])]);
  const failed = checks.filter(({ ok }) => !ok).map(({ id, why }) => ({ id, detail: why }));
  const blockers = uniqueById([...failed, ...record.observed, ...(record.judgement?.filed ?? [])]);
  const grades = new Map(checks.map(({ id, ok }) => [id, ok]));
  return { id, input, record, checks, blockers, grades, met: new Set(idsOf(blockers)) };
}

export const meets = (run: Run, blocker: string): boolean => run.met.has(blocker);

/** A checker that gave up before it reached a check has not shown that check to pass. */
export const fails = (run: Run, blocker: string): boolean =>
  meets(run, blocker) || (run.grades.get(EXIT_CHECK) === false && !run.grades.has(blocker));

export const passes = (run: Run, check: string): boolean => run.grades.get(check) === true;

export const isClean = (run: Run): boolean => run.blockers.length === 0;

/** The blockers of these runs, each with the detail from the latest run that met it. */
export function distinctBlockers(runs: Run[]): Blocker[] {
  return [...new Map(runs.flatMap((run) => run.blockers).map((blocker) => [blocker.id, blocker])).values()];
}

export interface CaseResult {
  /** The case's name, or the run's id in a forge with no cases. */
  case: string;
  blockers: Blocker[];
}

export const failuresOf = (runs: Run[]): CaseResult[] =>
  runs.filter((run) => !isClean(run)).map(({ id, input, blockers }) => ({ case: input ?? id, blockers }));

export interface RunTally {
  runs: number;
  clean: number;
  checks: number;
  passed: number;
  blockers: number;
}

export function tally(runs: Run[]): RunTally {
  const checks = runs.flatMap((run) => run.checks);
  return {
    runs: runs.length,
    clean: runs.filter(isClean).length,
    checks: checks.length,
    passed: checks.filter(({ ok }) => ok).length,
    blockers: runs.flatMap((run) => run.blockers).length,
  };
}

/** Above zero when the first runs went better: more clean runs, else more checks passed, else fewer blockers. */
export function compareRuns(first: Run[], second: Run[]): number {
  const [a, b] = [tally(first), tally(second)];
  const lead = (count: keyof RunTally): number => a[count] * b.runs - b[count] * a.runs;
  return lead("clean") || lead("passed") || -lead("blockers");
}
