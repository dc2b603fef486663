import fs from "node:fs";
import path from "node:path";
import { fillPrompt, type Step } from "../../steps/step.ts";
import { evidenceOf } from "../loop/evidence.ts";
import { type History, knownBlockers } from "../loop/history.ts";
import type { Job } from "../loop/replay.ts";
import { gradedRun, meets } from "../loop/run.ts";
import { type Forge, runFolder } from "../places.ts";
import type { Blocker, Criterion, Rule, State } from "../state.ts";
import type { Standing } from "../store.ts";
import { clip, oneLine, unique, uniqueById } from "../text.ts";
import CRITERIA from "./criteria.md";
import EXECUTE from "./execute.md";
import JUDGE from "./judge.md";
import REVISE from "./revise.md";

export interface ForgeStep extends Step {
  round: number;
  rules: Pick<Rule, "id" | "text">[];
  blockers: Blocker[];
  /** For `judge`: the checklist, and what the executor reported. */
  checks?: Criterion[];
  obstacles?: string[];
}

const list = (lines: string[]): string => lines.map((line) => `- ${line}`).join("\n") || "None.";
const ruleList = (rules: Rule[]): string => list(rules.map(({ id, text }) => `${id}: ${text}`));

/** The blockers that an obstacle can be filed under, those of the round under way included. */
export function blockersSoFar({ journal }: State): Blocker[] {
  const open = Object.entries(journal.runs).filter(([id]) => !id.startsWith("sealed"));
  return uniqueById(open.flatMap(([id, record]) => gradedRun(id, undefined, record).blockers));
}

/** A job as a model is given it. */
export function stepFor(forge: Forge, { state, position }: Standing, job: Job, workspace: string): ForgeStep {
  const { task, success, rounds } = state.settings;
  const rules = job.rules.map(({ id, text }) => ({ id, text }));
  const step = (
    template: string,
    values: Record<string, string | number>,
    more: Partial<ForgeStep> = {},
  ): ForgeStep => {
    const common = { task, workspace, success: success ? `What counts as success: ${success}` : "" };
    const prompt = fillPrompt(template.replace("{{success}}\n\n", success ? "$&" : ""), { ...common, ...values });
    return {
      version: 1,
      id: job.id,
      role: job.role,
      round: job.round,
      workspace,
      prompt,
      rules,
      blockers: [],
      ...more,
    };
  };

  if (job.role === "criteria") return step(CRITERIA, {});
  if (job.role === "revise") {
    const blockers = job.offered ?? [];
    return step(REVISE, { round: job.round, rounds, ...briefing(forge, position.history, blockers) }, { blockers });
  }
  if (job.role === "execute") {
    return step(EXECUTE, {
      input: job.input ? "The input for this run is in input/." : "",
      rules: rules.length ? `Follow these rules. Each was learned from a run that failed.\n\n${ruleList(rules)}` : "",
    });
  }

  const { result = "", files = [], obstacles = [], checks = [] } = state.journal.runs[job.run] ?? {};
  const criteria = state.journal.criteria ?? [];
  const blockers = blockersSoFar(state);
  const failed = checks.filter(({ ok }) => !ok).map(({ id, why }) => `${id}: ${why}`);
  const values = {
    result,
    files: files.join(", ") || "none",
    checks: state.settings.check
      ? `A program has graded the work, so leave \`checks\` empty. These failed:\n\n${list(failed)}`
      : `Grade every one. It fails unless you can see that it holds.\n\n${ruleList(criteria)}`,
    rules: ruleList(rules),
    obstacles: obstacles.map((obstacle, index) => `${index + 1}. ${obstacle}`).join("\n") || "None.",
    known: list(blockers.map(({ id, detail }) => `${id}: ${clip(detail, 200)}`)),
  };
  return step(JUDGE, values, { blockers, checks: criteria, obstacles });
}

/** What `revise` is told of the rounds so far. The sealed cases have not run yet, so it holds nothing of them. */
function briefing(forge: Forge, history: History, offered: Blocker[]): Record<string, string> {
  const { rules, runs } = history.working;
  const evidence = evidenceOf(history);
  const describeRule = ({ id, text, blocker }: Rule): string => {
    const { helped = 0, ignored = 0 } = evidence.find((rule) => rule.id === id) ?? {};
    return `${id}: ${text}\n  (for ${blocker ?? "no blocker"}; helped in ${helped} runs, ignored in ${ignored})`;
  };
  const describeBlocker = ({ id }: Blocker): string => {
    const met = runs.flatMap((run) => run.blockers.filter((blocker) => blocker.id === id));
    const details = unique(met.map(({ detail }) => detail).reverse()).slice(0, 3);
    return [`${id}, in ${met.length} of ${runs.length} runs`, ...details.filter(Boolean)].join("\n  - ");
  };
  return {
    rules: list(rules.map(describeRule)),
    blockers: list(offered.map(describeBlocker)),
    sample: sampleOf(forge, history, offered[0]?.id ?? ""),
    setbacks: list(setbacksOf(history)),
  };
}

function sampleOf(forge: Forge, { working }: History, blocker: string): string {
  const run = working.runs.findLast((each) => meets(each, blocker));
  if (!run) return "None.";
  const files = run.record.files.slice(0, 3).flatMap((name) => {
    const file = path.join(runFolder(forge, run.id), "files", name);
    const text = fs.existsSync(file) ? fs.readFileSync(file).toString("utf8", 0, 12_000) : "\0";
    return text.includes("\0") ? [] : `<file name=${JSON.stringify(name)}>\n${clip(text.trimEnd(), 2500)}\n</file>`;
  });
  return [`<account>\n${clip(run.record.result, 1500)}\n</account>`, ...files].join("\n\n");
}

function setbacksOf(history: History): string[] {
  const known = knownBlockers(history);
  return history.rounds.flatMap(({ round, verdict, changes, lost, revision }) => {
    const edits = changes.map(({ id, after }) => (after ? `${id} "${after.text}"` : `retire ${id}`)).join("; ");
    const broke = lost.map((id) => `${id} (${clip(known.find((each) => each.id === id)?.detail ?? "", 300)})`);
    const refused = (revision?.refused ?? []).map(({ edit, why }) => {
      return `Round ${round}, refused because ${why}: ${oneLine(edit.op === "retire" ? edit.rule : edit.text)}`;
    });
    if (verdict === "rejected")
      return [`Round ${round}, rolled back as it broke ${broke.join(", ")}: ${edits}`, ...refused];
    return verdict === "trial" ? [`Round ${round}, no clear gain, still on trial: ${edits}`, ...refused] : refused;
  });
}
