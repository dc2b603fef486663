import path from "node:path";
import * as v from "valibot";
import type { ProcessLimits } from "../../../lib/process.ts";

export const STATE_VERSION = 1;
export const MAX_RUNS = 100;
export const MAX_MINUTES = 1440;

const text = v.string();
const maybeText = v.optional(text);
const texts = v.array(text);

const Blocker = v.object({ id: text, detail: text });
const Check = v.object({ id: text, ok: v.boolean(), why: text });
const Criterion = v.object({ id: text, text });

const RuleEdit = v.variant("op", [
  v.object({ op: v.literal("add"), text, blocker: maybeText }),
  v.object({ op: v.literal("change"), rule: text, text, blocker: maybeText }),
  v.object({ op: v.literal("retire"), rule: text }),
  v.object({ op: v.literal("file"), path: text, text, blocker: maybeText }),
]);

/** A rule, or a file of the skill. A file's id is its path, so both are edited, gated and rolled back as one list. */
const LearnedRule = v.object({
  id: text,
  text,
  /** The blocker that it addresses. One that was drafted in round 1 or written by hand may have none. */
  blocker: maybeText,
  /** Runs have shown it to close its blocker. Set on delivery, and lost with any edit. */
  proven: v.optional(v.boolean()),
});

const Revision = v.object({
  summary: text,
  edits: v.array(RuleEdit),
  /** Edits that were never run, each with the reason. */
  refused: v.array(v.object({ edit: RuleEdit, why: text })),
  /** Choices that the evidence left open. */
  assumptions: v.optional(texts),
});

const GateResult = v.object({
  verdict: v.picklist(["accepted", "trial", "rejected"]),
  /** Targeted blockers whose failures fell by at least two thirds. */
  gained: texts,
  /** Checks whose pass rate fell by at least two thirds of all runs. */
  lost: texts,
});

const Judgement = v.object({
  checks: v.array(Check),
  /** The ids of the rules that the run did not follow. */
  ignored: texts,
  /** The run's obstacles, under the blockers that they were filed as. */
  filed: v.array(Blocker),
});

/** An execution, filled in as it is executed, checked and judged. */
const RunRecord = v.object({
  result: text,
  /** What got in the way, in the executor's own words. */
  obstacles: texts,
  /** The blockers that Forge observed itself: calls that Guard stopped, and sources that failed. */
  observed: v.array(Blocker),
  refusedTools: texts,
  files: texts,
  checks: v.optional(v.array(Check)),
  judgement: v.optional(Judgement),
});

/** Every finished step. Everything else about a forge is computed from the journal and the settings. */
const Journal = v.object({
  criteria: v.optional(v.array(Criterion)),
  /** By round. */
  revisions: v.record(text, Revision),
  /** By the id of the `execute` step. */
  runs: v.record(text, RunRecord),
  /** The gate's verdicts by round, so that a later change to the gate rewrites no result. */
  gates: v.optional(v.record(text, GateResult)),
});

/** `path` is relative to the project. An example is a folder that holds `input/` and `expected/`. */
const Case = v.object({ name: text, path: text, isExample: v.optional(v.boolean()) });

/** Release 0.1.0 stored one folder with the names of its entries. */
const FolderOfCases = v.pipe(
  v.object({ folder: text, names: texts }),
  v.transform(({ folder, names }): Case[] => names.map((name) => ({ name, path: path.join(folder, name) }))),
);

const Cases = v.optional(v.union([v.array(Case), FolderOfCases]), []);

/** What `improve` and `verify` start from. */
const Seed = v.object({
  /** How many results came before this one. */
  generation: v.number(),
  rules: v.array(LearnedRule),
  /** How many rule ids have been given out. */
  usedIds: v.number(),
  /** The names of the earlier cases, which guard against regressions. */
  oldCases: texts,
  /** The names of the cases that were sealed, and are now learned from. */
  unsealed: texts,
  assumptions: texts,
  checklist: v.array(Criterion),
  /** Feedback that no rule has taken up yet. */
  feedback: maybeText,
});

/** Commands name the project's own folder as `{project}`. */
const ForgeSettings = v.object({
  task: text,
  success: maybeText,
  every: maybeText,
  check: maybeText,
  /** The checker's files, relative to the project. */
  checkerFiles: texts,
  cases: Cases,
  holdout: Cases,
  /** Earlier cases and checkers, which also stay out of a workdir. */
  hidden: v.optional(texts),
  /** All the feedback that `improve` has been given. */
  feedback: v.optional(texts),
  from: v.optional(Seed),
  /** Run the seed once on each case, and learn nothing. */
  verify: v.optional(v.boolean()),
  rounds: v.number(),
  /** Executions a round. */
  runs: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_RUNS)),
  /** In US dollars. Absent where the back end sees no cost. */
  budget: v.optional(v.number()),
  stepMinutes: v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_MINUTES)),
  setup: maybeText,
  allowTools: texts,
  agent: maybeText,
  agentCommand: maybeText,
});

const OUTCOMES = [
  "converged",
  "already-passing",
  "stalled",
  "round-limit",
  "budget",
  "stopped",
  "error",
  "verified",
  "failing",
] as const;

export const State = v.object({
  outcome: v.nullable(v.picklist(OUTCOMES)),
  /** Why the forge ended as `error`. */
  error: maybeText,
  started: text,
  updated: v.pipe(text, v.isoTimestamp()),
  seconds: v.number(),
  cost: v.number(),
  /** The dollars that the last `resume` allowed on top of those spent. */
  allowance: v.optional(v.number()),
  /** The agent, setup and checker were found to start. */
  begun: v.optional(v.boolean()),
  /** The checker passed a workdir in which nothing had been done. */
  passesUntouched: v.optional(v.boolean()),
  /** A hash of the rules and files as Forge last wrote or read them, which shows later hand edits. */
  delivered: maybeText,
  settings: ForgeSettings,
  journal: Journal,
});

export type Blocker = v.InferOutput<typeof Blocker>;
export type Check = v.InferOutput<typeof Check>;
export type Criterion = v.InferOutput<typeof Criterion>;
export type RuleEdit = v.InferOutput<typeof RuleEdit>;
export type Revision = v.InferOutput<typeof Revision>;
export type Judgement = v.InferOutput<typeof Judgement>;
export type RunRecord = v.InferOutput<typeof RunRecord>;
export type Journal = v.InferOutput<typeof Journal>;
export type Case = v.InferOutput<typeof Case>;
export type Seed = v.InferOutput<typeof Seed>;
export type GateResult = v.InferOutput<typeof GateResult>;
export type LearnedRule = v.InferOutput<typeof LearnedRule>;
export type ForgeSettings = v.InferOutput<typeof ForgeSettings>;
export type State = v.InferOutput<typeof State>;
export type ForgeOutcome = (typeof OUTCOMES)[number];

export const succeeded = (outcome: string | null): boolean =>
  outcome === "converged" || outcome === "already-passing" || outcome === "verified";

export const hasExamples = ({ cases, holdout }: Pick<ForgeSettings, "cases" | "holdout">): boolean =>
  [...cases, ...holdout].some(({ isExample }) => isExample);

/** Whether a model grades each run against a checklist. With examples it does so even beside a checker. */
export const isJudged = (settings: ForgeSettings): boolean => !settings.check || hasExamples(settings);

/** The forge was cut short, and `resume` goes on with it. */
export const isCutShort = (outcome: string | null): boolean =>
  outcome === "budget" || outcome === "stopped" || outcome === "error";

export const stepLimit = ({ stepMinutes }: ForgeSettings): ProcessLimits => ({
  timeLimitMs: stepMinutes * 60_000,
  timeAdvice: "To allow more, give `forge resume` a larger --step-minutes.",
});

/** The task together with its success criterion. */
export const taskText = ({ task, success = "" }: Pick<ForgeSettings, "task" | "success">): string =>
  `${task}\n${success}`;
