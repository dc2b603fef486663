import { dollars } from "../../learning/forge/format.ts";
import { maxRuns } from "../../learning/forge/loop/position.ts";
import { failuresOf, type Run, type RunTally, tally } from "../../learning/forge/loop/run.ts";
import type { ForgeSummary } from "../../learning/forge/report/summary.ts";
import { ENGLISH } from "../../learning/forge/report/words/english.ts";
import { shownCommand } from "../../learning/forge/state/portable.ts";
import {
  type Case,
  type ForgeOutcome,
  hasExamples,
  isCutShort,
  isJudged,
  type State,
  succeeded,
} from "../../learning/forge/state/schema.ts";
import { HOST } from "../../learning/steps/backend.ts";
import { clip, counted, firstFew, oneLine } from "../../lib/text.ts";
import { colors } from "../output.ts";

const rows = (pairs: [string, string | false | undefined][]): string[] =>
  pairs.flatMap(([label, value]) => (value ? `  ${colors.dim(label.padEnd(9))}${value}` : []));

/** What a forge is about to do, and its limits. */
export function planText(name: string, { settings }: State): string {
  const { task, check, checkerFiles, rounds, runs, budget, stepMinutes, agent, cases, holdout, from, verify } =
    settings;
  const hidden = checkerFiles.length ? ` (kept from the agent: ${checkerFiles.join(", ")})` : "";
  const stages = ` (a baseline and up to ${rounds} rounds of ${runs}${holdout.length ? ", then the sealed cases" : ""})`;
  const judged = hasExamples(settings)
    ? "model-judged, against the examples"
    : "model-judged, against a checklist written first";
  const names = (some: Case[]): string =>
    oneLine(
      firstFew(
        some.map((each) => each.name),
        8,
      ),
    );
  const limits = [
    `at most ${counted(maxRuns(settings), "run")}${verify ? "" : stages}`,
    agent === HOST ? "no time limit can be set on a hosted step" : `time limit ${stepMinutes} minutes a step`,
    budget === undefined
      ? "cost is not measured, so only the number of runs is limited"
      : `spending cap ${dollars(budget)}`,
  ];
  return [
    `${verify ? "Verifying" : from ? "Improving" : "Forging"} ${colors.bold(name)}: ${clip(oneLine(task), 200)}`,
    ...rows([
      ["Agent", agent ?? shownCommand(settings.agentCommand ?? "")],
      ["Cases", names(cases)],
      ["Sealed", names(holdout)],
      ["Unsealed", oneLine(firstFew(from?.unsealed ?? [], 8))],
      ["Grading", [check && shownCommand(check) + hidden, isJudged(settings) && judged].filter(Boolean).join("; ")],
      ["Limits", limits.join(`\n${" ".repeat(11)}`)],
    ]),
  ].join("\n");
}

export const statusColor = (status: string): string =>
  (succeeded(status) ? colors.green : status === "error" ? colors.red : colors.yellow)(oneLine(status));

function nextCommand({ name, status, details }: ForgeSummary): string | undefined {
  if (status === "hosted") return `rulesmith forge next ${name}`;
  if (details && (isCutShort(status) || status === "interrupted")) return `rulesmith forge resume ${name}`;
  return details && (succeeded(status) || (details.rules.length > 0 && status !== "running"))
    ? `rulesmith forge skill ${name}`
    : undefined;
}

export function summaryText(summary: ForgeSummary): string {
  const { name, status, outcome, scenario, current_round, total_rounds, rounds, details, folder } = summary;
  const clean = ({ clean, runs }: RunTally): string => `${clean}/${runs}`;
  const open = details?.open.map(({ id }) => id) ?? rounds.at(-1)?.b_output.blockers ?? [];
  const sealed = details?.sealed;
  const delivered = ({ rules, files }: NonNullable<ForgeSummary["details"]>): string => {
    const proven = rules.filter((rule) => rule.proven).length;
    const unproven = proven < rules.length && `${rules.length - proven} not proven`;
    return [counted(proven, "proven rule"), unproven, files.length && counted(files.length, "file")]
      .filter(Boolean)
      .join(", ");
  };
  const isKept = status === "already-passing" && details?.isImproved;
  return [
    `${colors.bold(name)}: ${statusColor(status)}. ${isKept ? ENGLISH.earlier.passing : (ENGLISH.outcomes[status as ForgeOutcome] ?? "")}`.trimEnd(),
    ...rows([
      ["Task", clip(oneLine(scenario), 200)],
      ["Round", `${current_round} of ${total_rounds}`],
      [
        "Runs",
        details?.baseline.runs
          ? `${clean(details.baseline)} clean at the baseline, ${clean(details.final)} with ${delivered(details)}`
          : false,
      ],
      [
        "Sealed",
        sealed && `${clean(sealed.without)} clean at the baseline, ${clean(sealed.with)} with the final rules`,
      ],
      ["Open", oneLine(firstFew(open, 20))],
      [
        "Guesses",
        Boolean(details?.assumptions.length) &&
          `the report has ${counted(details?.assumptions.length ?? 0, "question")} for you`,
      ],
      ["Pending", details?.pending.join(", ")],
      ["Cost", details?.cost !== undefined && dollars(details.cost)],
      ["Report", Boolean(outcome && details) && `${folder}/report.html`],
      ["Next", nextCommand(summary)],
    ]),
  ].join("\n");
}

export function verificationText(summary: ForgeSummary, runs: Run[]): string {
  const { name, status, outcome, folder } = summary;
  const failures = failuresOf(runs).flatMap((failure) =>
    failure.blockers.map(
      ({ id, detail }) => `  ${colors.red("✗")} ${oneLine(`${failure.case}: ${id}: ${clip(detail, 300)}`)}`,
    ),
  );
  const repair = `rulesmith forge improve ${name}, with any --cases or --examples that you gave`;
  return [
    `${colors.bold(name)}: ${statusColor(status)}. ${ENGLISH.outcomes[status as ForgeOutcome] ?? "Nothing is verified until the steps are done."}`,
    ...failures,
    ...rows([
      ["Runs", runs.length > 0 && ENGLISH.tally(tally(runs))],
      ["Report", Boolean(outcome) && `${folder}/report.html`],
      ["Next", status === "failing" ? repair : status !== "verified" && nextCommand(summary)],
    ]),
  ].join("\n");
}
