import type { Blocker, Journal, Outcome, Rule, RunRecord, Settings, State } from "../state/schema.ts";
import { applyEdits } from "./edits.ts";
import { afterRound, bestVersion, blockedRun, type History, NO_HISTORY, offer, outcomeOf } from "./history.ts";
import { gradedRun, type Run } from "./run.ts";

/** Work that can be done now. `check` is code's own; every other role is a step for a model. */
export interface Job {
  id: string;
  role: "criteria" | "revise" | "execute" | "check" | "judge";
  round: number;
  rules: Rule[];
  /** Whose workspace it works in: the id of a run's `execute` step, else its own. */
  run: string;
  /** The name of the case in its workspace. */
  input?: string;
  sealed?: boolean;
  /** For `revise`. */
  offered?: Blocker[];
}

/** Where a forge stands. */
export interface Position {
  history: History;
  /** The round under way, or the last. */
  round: number;
  /** The rules of that round, once they are written. */
  rules?: Rule[];
  jobs: Job[];
  /** Runs that have been executed and not yet graded. Their workspaces are still needed. */
  ungraded: string[];
  sealed?: { with: Run[]; without: Run[] };
  /** Set once nothing is left to do. */
  outcome?: Outcome;
}

interface Batch {
  prefix: string;
  round: number;
  rules: Rule[];
  inputs: (string | undefined)[];
  sealed?: boolean;
}

/** The whole loop, as a pure function of the steps that have finished. */
export function replay({ settings, journal }: Pick<State, "settings" | "journal">): Position {
  let history = NO_HISTORY;
  const cases = settings.cases?.names ?? [];
  const waitFor = (role: Job["role"], round: number, more: Partial<Job>): Position => {
    const id = `r${round}-${role}`;
    return {
      history,
      round,
      ungraded: [],
      jobs: [{ id, role, round, rules: history.working.rules, run: id, ...more }],
    };
  };
  if (!settings.check && !journal.criteria) return waitFor("criteria", 0, { input: cases[0] });
  const inputs = Array.from({ length: settings.runs }, (_, index) => cases[index % cases.length]);
  let usedIds = 0;
  for (let round = 0; ; round++) {
    const offered = offer(history);
    const revision = journal.revisions[round];
    if (offered.length && !revision) return waitFor("revise", round, { offered, input: blockedRun(history)?.input });
    const edits = revision?.edits ?? [];
    const rules = applyEdits(history.working.rules, edits, usedIds);
    usedIds += edits.filter(({ op }) => op === "add").length;

    const { runs, jobs, ungraded } = progressOf({ prefix: `r${round}`, round, rules, inputs }, settings, journal);
    if (jobs.length) return { history, round, rules, jobs, ungraded };
    history = afterRound(history, rules, runs, revision);
    const outcome = outcomeOf(history, settings.rounds);
    if (outcome) return scoreSealed({ history, round, rules, jobs, ungraded, outcome }, settings, journal);
  }
}

function scoreSealed(position: Position, settings: Settings, journal: Journal): Position {
  if (!settings.holdout) return position;
  const { rules } = bestVersion(position.history);
  const batch = { round: position.round, inputs: settings.holdout.names, sealed: true };
  const without = progressOf({ ...batch, prefix: "sealed-without", rules: [] }, settings, journal);
  // With no rules the two sides are one, and are paid for once.
  const forged = rules.length ? progressOf({ ...batch, prefix: "sealed-with", rules }, settings, journal) : undefined;
  const jobs = [...without.jobs, ...(forged?.jobs ?? [])];
  const ungraded = [...without.ungraded, ...(forged?.ungraded ?? [])];
  if (jobs.length) return { ...position, jobs, ungraded, outcome: undefined };
  return { ...position, sealed: { without: without.runs, with: (forged ?? without).runs } };
}

function progressOf(
  batch: Batch,
  settings: Settings,
  journal: Journal,
): { runs: Run[] } & Pick<Position, "jobs" | "ungraded"> {
  const { prefix, round, rules, inputs, sealed } = batch;
  const runs: Run[] = [];
  const jobs: Job[] = [];
  const ungraded: string[] = [];
  let filingAhead = false;
  for (const [index, input] of inputs.entries()) {
    const run = `${prefix}-execute-${index + 1}`;
    const record = journal.runs[run];
    const role = nextRole(record, batch, settings);
    if (record && !role) runs.push(gradedRun(run, input, record));
    if (!role) continue;
    if (record) ungraded.push(run);
    // Obstacles are filed one run at a time, or each judge would coin its own id for the same one.
    const mayFile = !sealed && (!record || record.obstacles.length > 0);
    const waits = role === "judge" && mayFile && filingAhead;
    if (!waits) jobs.push({ id: `${prefix}-${role}-${index + 1}`, role, round, rules, run, input, sealed });
    filingAhead ||= mayFile;
  }
  return { runs, jobs, ungraded };
}

function nextRole(record: RunRecord | undefined, batch: Batch, { check }: Settings): Job["role"] | undefined {
  if (!record) return "execute";
  if (check && !record.checks) return "check";
  if (record.judgement) return undefined;
  if (!check) return "judge";
  const addressed = record.checks?.some(({ id, ok }) => !ok && batch.rules.some((rule) => rule.blocker === id));
  return !batch.sealed && (addressed || record.obstacles.length) ? "judge" : undefined;
}

/** The most executions that a forge may make. */
export const mostRuns = ({ runs, rounds, holdout }: Settings): number =>
  runs * (rounds + 1) + 2 * (holdout?.names.length ?? 0);
