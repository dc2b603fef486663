import { idsOf, uniqueById } from "../../../lib/list.ts";
import { clip } from "../../../lib/text.ts";
import { HOST } from "../../steps/backend.ts";
import { fillPrompt, type Step } from "../../steps/step.ts";
import { bullets } from "../format.ts";
import { filesIn, rulesIn, SKILL } from "../loop/bundle.ts";
import type { Job } from "../loop/position.ts";
import type { Forge } from "../state/paths.ts";
import { type Blocker, type Criterion, hasExamples, type LearnedRule, type State } from "../state/schema.ts";
import type { LoadedForge } from "../state/store.ts";
import { CASES } from "../workdir/furnish.ts";
import { briefing, NONE } from "./briefing.ts";
import CRITERIA from "./criteria.md";
import EXECUTE from "./execute.md";
import JUDGE from "./judge.md";
import REVISE from "./revise.md";

export interface ForgeStep extends Step {
  round: number;
  rules: Pick<LearnedRule, "id" | "text">[];
  /** The paths of the skill's files, which the workspace has under `skill/`. */
  files: string[];
  blockers: Blocker[];
  /** For `judge`: the checklist, and what the executor reported. */
  checks?: Criterion[];
  obstacles?: string[];
}

const byId = (items: Criterion[]): string => bullets(items.map(({ id, text }) => `${id}: ${text}`));

/** The blockers that an obstacle can be filed under, including this round's. Checks are not among them. */
export function obstaclesSoFar({ journal }: State): Blocker[] {
  const open = Object.entries(journal.runs).filter(([id]) => !id.startsWith("sealed"));
  return uniqueById(open.flatMap(([, { observed, judgement }]) => [...observed, ...(judgement?.filed ?? [])]));
}

/** The step, with its prompt, that puts a job to a model. */
export function stepFor(forge: Forge, { state, position }: LoadedForge, job: Job, workdir: string): ForgeStep {
  const { task, success = "", rounds, agent, cases, from } = state.settings;
  const { id, role, round, offered = [] } = job;
  const rules = rulesIn(job.rules).map(({ id, text }) => ({ id, text }));
  const skillFiles = idsOf(filesIn(job.rules));
  const common = {
    task,
    success,
    workspace: workdir,
    round,
    rounds,
    input: job.input?.name ?? "",
    rules: byId(rules),
    casesFolder: CASES,
    examples: cases.some(({ isExample }) => isExample),
    feedback: bullets(state.settings.feedback ?? []),
  };
  const step = (template: string, values = {}): ForgeStep => {
    const prompt = fillPrompt(template, { ...common, ...values });
    return { version: 1, id, role, round, workspace: workdir, prompt, rules, files: skillFiles, blockers: offered };
  };

  if (role === "criteria") return step(CRITERIA, { earlier: byId(from?.checklist ?? []) });
  if (role === "revise")
    return step(REVISE, {
      ...briefing(forge, position.history, job, cases),
      criteria: byId(state.journal.criteria ?? []),
    });
  if (role === "execute")
    return step(EXECUTE, { hosted: agent === HOST, files: skillFiles.map((file) => `${SKILL}/${file}`).join(", ") });

  const { result = "", files = [], obstacles = [], checks = [] } = state.journal.runs[job.run] ?? {};
  const criteria = state.journal.criteria ?? [];
  const blockers = obstaclesSoFar(state);
  const failed = checks.filter(({ ok }) => !ok).map(({ id, why }) => ({ id, text: why }));
  const values = {
    // The judge of a score is not told which rules a run had.
    ...(job.sealed || state.settings.verify ? { rules: "" } : {}),
    result,
    files: files.join(", ") || "none",
    criteria: byId(criteria),
    failed: criteria.length ? "" : byId(failed) || NONE,
    withoutExpected: !job.input?.isExample && criteria.length > 0 && (hasExamples(state.settings) || Boolean(from)),
    expected: Boolean(job.input?.isExample),
    obstacles: obstacles.map((obstacle, index) => `${index + 1}. ${obstacle}`).join("\n"),
    known: byId(blockers.map(({ id, detail }) => ({ id, text: clip(detail, 200) }))) || NONE,
  };
  return { ...step(JUDGE, values), blockers, checks: criteria, obstacles };
}
