import {
  type Blocker,
  type Case,
  type ForgeOutcome,
  type ForgeSettings,
  isJudged,
  type Journal,
  type LearnedRule,
  type RunRecord,
  type State,
} from "../state/schema.ts";
import { applyEdits } from "./edits.ts";
import { afterRound, bestVersion, blockedRun, type History, historyFrom, offer, stopRule } from "./history.ts";
import { gradedRun, isClean, type Run } from "./run.ts";
import { baselineRuns, drawCases } from "./sample.ts";

/** Work that can be done now. Forge runs a `check` itself; every other role is a step for a model. */
export interface Job {
  id: string;
  role: "criteria" | "revise" | "execute" | "check" | "judge";
  round: number;
  rules: LearnedRule[];
  /** Names the job's workdir: the id of its run's `execute` step, or else the job's own id. */
  run: string;
  /** The case in its workdir. */
  input?: Case;
  sealed?: boolean;
  /** For `revise`. */
  offered?: Blocker[];
  /** For `revise`: each case's run under the current rules, whose output its workdir holds. */
  shown?: Run[];
}

/** How far a forge has got, and what can be done next. It is computed, and never stored. */
export interface Position {
  history: History;
  /** The round under way, or the last. */
  round: number;
  /** The rules of that round, once they are written. */
  rules?: LearnedRule[];
  jobs: Job[];
  /** Runs that have been executed and not yet graded. Their workdirs are still needed. */
  ungraded: string[];
  sealed?: { with: Run[]; without: Run[] };
  /** Set once nothing is left to do. */
  outcome?: ForgeOutcome;
}

interface RunSet {
  prefix: string;
  round: number;
  rules: LearnedRule[];
  inputs: (Case | undefined)[];
  sealed?: boolean;
}

/** The whole loop, as a pure function of the steps that have finished. */
export function computePosition({ settings, journal }: Pick<State, "settings" | "journal">): Position {
  let history = historyFrom(settings.from);
  const { cases } = settings;
  const waitFor = (role: Job["role"], round: number, more: Partial<Job>): Position => {
    const id = `r${round}-${role}`;
    return {
      history,
      round,
      ungraded: [],
      jobs: [{ id, role, round, rules: history.working.rules, run: id, ...more }],
    };
  };
  if (isJudged(settings) && !journal.criteria) return waitFor("criteria", 0, { input: cases[0] });
  let usedIds = settings.from?.usedIds ?? 0;
  for (let round = 0; ; round++) {
    const offered = round ? offer(history) : [];
    const revision = journal.revisions[round];
    if (offered.length && !revision) {
      const blocked = blockedRun(history)?.input;
      const input = cases.find(({ name }) => name === blocked);
      return waitFor("revise", round, { offered, input, shown: runPerCase(history.working.runs) });
    }
    const inputs = drawCases(settings, history);
    const edits = revision?.edits ?? [];
    const rules = applyEdits(history.working.rules, edits, usedIds);
    usedIds += edits.filter(({ op }) => op === "add").length;

    const { runs, jobs, ungraded } = runSetProgress({ prefix: `r${round}`, round, rules, inputs }, settings, journal);
    if (jobs.length) return { history, round, rules, jobs, ungraded };
    history = afterRound(history, rules, runs, revision, journal.gates?.[round]);
    const verdict = runs.every(isClean) ? "verified" : "failing";
    const outcome = settings.verify ? verdict : stopRule(history, settings.rounds);
    if (outcome) return scoreSealed({ history, round, rules, jobs, ungraded, outcome }, settings, journal);
  }
}

/** One run for each case: its latest that met a blocker, or else its latest. */
const runPerCase = (runs: Run[]): Run[] => [
  ...new Map([...runs, ...runs.filter((run) => !isClean(run))].map((run) => [run.input, run])).values(),
];

function scoreSealed(position: Position, settings: ForgeSettings, journal: Journal): Position {
  if (settings.holdout.length === 0) return position;
  const { round, rules } = bestVersion(position.history);
  const set = { round: position.round, inputs: settings.holdout, sealed: true };
  const without = runSetProgress(
    { ...set, prefix: "sealed-without", rules: settings.from?.rules ?? [] },
    settings,
    journal,
  );
  // Where the baseline's rules are delivered, both sides would be the same, so the runs are made once.
  const forged = round ? runSetProgress({ ...set, prefix: "sealed-with", rules }, settings, journal) : undefined;
  const jobs = [...without.jobs, ...(forged?.jobs ?? [])];
  const ungraded = [...without.ungraded, ...(forged?.ungraded ?? [])];
  if (jobs.length) return { ...position, jobs, ungraded, outcome: undefined };
  return { ...position, sealed: { without: without.runs, with: (forged ?? without).runs } };
}

function runSetProgress(
  set: RunSet,
  settings: ForgeSettings,
  journal: Journal,
): { runs: Run[] } & Pick<Position, "jobs" | "ungraded"> {
  const { prefix, round, rules, inputs, sealed } = set;
  const runs: Run[] = [];
  const jobs: Job[] = [];
  const ungraded: string[] = [];
  let filingAhead = false;
  for (const [index, input] of inputs.entries()) {
    const run = `${prefix}-execute-${index + 1}`;
    const record = journal.runs[run];
    const role = nextRole(record, set, settings);
    if (record && !role) runs.push(gradedRun(run, input?.name, record));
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

function nextRole(record: RunRecord | undefined, set: RunSet, settings: ForgeSettings): Job["role"] | undefined {
  if (!record) return "execute";
  if (settings.check && !record.checks) return "check";
  if (record.judgement) return undefined;
  if (isJudged(settings)) return "judge";
  const addressed =
    !settings.verify && record.checks?.some(({ id, ok }) => !ok && set.rules.some((rule) => rule.blocker === id));
  return !set.sealed && (addressed || record.obstacles.length) ? "judge" : undefined;
}

/** The most executions that a forge may make. */
export const maxRuns = (settings: ForgeSettings): number =>
  baselineRuns(settings) + (settings.verify ? 0 : settings.runs * settings.rounds) + 2 * settings.holdout.length;
