import { dollars } from "../../learning/forge/format.ts";
import { maxRuns } from "../../learning/forge/loop/position.ts";
import type { RunTally } from "../../learning/forge/loop/run.ts";
import type { ForgeSummary } from "../../learning/forge/report/summary.ts";
import { ENGLISH } from "../../learning/forge/report/words/english.ts";
import { shownCommand } from "../../learning/forge/state/portable.ts";
import { type ForgeOutcome, isCutShort, type State, succeeded } from "../../learning/forge/state/schema.ts";
import { HOST } from "../../learning/steps/backend.ts";
import { clip, counted, firstFew, oneLine } from "../../lib/text.ts";
import { colors } from "../output.ts";

const rows = (pairs: [string, string | false | undefined][]): string[] =>
  pairs.flatMap(([label, value]) => (value ? `  ${colors.dim(label.padEnd(9))}${value}` : []));

/** What a forge is about to do, and its limits. */
export function planText(name: string, { settings }: State): string {
  const { task, check, checkerFiles, rounds, runs, budget, stepMinutes, agent } = settings;
  const hidden = checkerFiles.length ? ` (kept from the agent: ${checkerFiles.join(", ")})` : "";
  const limits = [
    `at most ${maxRuns(settings)} runs (a baseline and up to ${rounds} rounds of ${runs}${settings.holdout ? ", then the sealed cases" : ""})`,
    agent === HOST ? "no time limit can be set on a hosted step" : `time limit ${stepMinutes} minutes a step`,
    budget === undefined ? "cost is not measured, so the cap is by runs" : `spending cap ${dollars(budget)}`,
  ];
  return [
    `Forging ${colors.bold(name)}: ${clip(oneLine(task), 200)}`,
    ...rows([
      ["Agent", agent ?? shownCommand(settings.agentCommand ?? "")],
      ["Grading", check ? shownCommand(check) + hidden : "model-judged, against a checklist written first"],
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
  return [
    `${colors.bold(name)}: ${statusColor(status)}. ${ENGLISH.outcomes[status as ForgeOutcome] ?? ""}`.trimEnd(),
    ...rows([
      ["Task", clip(oneLine(scenario), 200)],
      ["Round", `${current_round} of ${total_rounds}`],
      [
        "Runs",
        details?.baseline.runs
          ? `${clean(details.baseline)} clean at the baseline, ${clean(details.final)} with ${counted(details.rules.length, "proven rule")}`
          : false,
      ],
      ["Sealed", sealed && `${clean(sealed.without)} clean without the rules, ${clean(sealed.with)} with them`],
      ["Open", oneLine(firstFew(open, 20))],
      ["Pending", details?.pending.join(", ")],
      ["Cost", details?.cost !== undefined && dollars(details.cost)],
      ["Report", Boolean(outcome && details) && `${folder}/report.html`],
      ["Next", nextCommand(summary)],
    ]),
  ].join("\n");
}
