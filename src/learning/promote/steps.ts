import path from "node:path";
import { projectFiles } from "../../features/instructions/project-files.ts";
import { unique } from "../../lib/list.ts";
import RULE_LANGUAGE from "../proposals/rule-language.md";
import { fillPrompt, type Step } from "../steps/step.ts";
import FIX from "./fix.md";
import { judgeAnswer } from "./gate/answer.ts";
import type { GateContext } from "./gate/context.ts";
import { stoppedBy } from "./gate/covered.ts";
import { type RunCalls, showAction } from "./gate/runs.ts";
import PROPOSE from "./propose.md";
import type { Reply } from "./reply.ts";
import { askedIn, type Batch, type NumberedProhibition, type PromoteSession, pendingStep } from "./session.ts";

export interface PromoteStep extends Step {
  role: "propose";
  file: string;
  prohibitions: { id: string; line: number; text: string }[];
}

const MAX_PATHS = 120;
const MAX_CALLS = 40;

/** The project's top files and its folders, shallowest first, so that globs can name real places. */
function projectLayout({ workspace }: GateContext): string {
  const tracked =
    workspace.tryGit(workspace.root, ["rev-parse", "--git-dir"]) === undefined
      ? workspace.list(workspace.root)
      : projectFiles(workspace);
  const places = new Set(tracked.map((file) => (file.includes("/") ? `${path.posix.dirname(file)}/` : file)));
  const depth = (place: string): number => place.split("/").length;
  return JSON.stringify([...places].sort((a, b) => depth(a) - depth(b)).slice(0, MAX_PATHS));
}

function promptFacts(item: NumberedProhibition, gate: GateContext): object {
  const shownCalls = (runs: RunCalls[]): string[] =>
    unique(runs.flatMap((run) => run.actions).map((each) => showAction(each, gate.workspace.root).slice(0, 400)));
  const evidence = gate.evidence.get(item.forged ?? "");
  const passing = shownCalls(evidence?.passing ?? []);
  const stopped = item.commands.filter((command) => stoppedBy(command, "ask", gate));
  return {
    id: item.id,
    line: item.line,
    under: item.under,
    text: item.text,
    guardStopsToday: stopped.length > 0 ? stopped : undefined,
    callsOfFailingRuns:
      evidence &&
      shownCalls(evidence.failing)
        .filter((call) => !passing.includes(call))
        .slice(0, MAX_CALLS),
    callsOfPassingRuns: evidence && passing.slice(0, MAX_CALLS),
  };
}

const jsonLines = (values: object[]): string => values.map((value) => JSON.stringify(value)).join("\n");

/** The step that a batch waits on. */
export function stepFor(batch: Batch, session: PromoteSession, gate: GateContext, stepFolder: string): PromoteStep {
  const items = askedIn(batch).flatMap((id) => session.items.filter((item) => item.id === id));
  const refusals = items.map(({ id }) => ({ for: id, youAnswered: batch.first?.[id], refused: batch.refused?.[id] }));
  const prompt = fillPrompt(PROPOSE, {
    language: RULE_LANGUAGE.trim(),
    file: JSON.stringify(batch.file),
    // Every line carries its number, so that none can pass for the prompt's own.
    prose: batch.lines.map((line, index) => `${batch.firstLine + index}| ${line}`).join("\n"),
    prohibitions: jsonLines(items.map((item) => promptFacts(item, gate))),
    rules: gate.rules.all.map(({ id, summary }) => `- ${id}: ${JSON.stringify(summary)}`).join("\n"),
    layout: projectLayout(gate),
    fix: batch.first ? fillPrompt(FIX, { refusals: jsonLines(refusals) }) : "",
  });
  const prohibitions = items.map(({ id, line, text }) => ({ id, line, text }));
  return {
    version: 1,
    id: pendingStep(batch) ?? "",
    role: "propose",
    workspace: stepFolder,
    prompt,
    file: batch.file,
    prohibitions,
  };
}

/** Stores a reply in its batch. If the gate refuses part of a first reply, the batch gets a second step. */
export function recordReply({ answers, found }: Reply, batch: Batch, session: PromoteSession, gate: GateContext): void {
  if (batch.first) {
    batch.second = answers;
    return;
  }
  session.items.push(...found);
  batch.first = answers;
  batch.refused = {};
  for (const item of session.items) {
    const answer = answers[item.id];
    const faults = answer ? judgeAnswer(item, answer, gate).faults : [];
    if (faults.length > 0) batch.refused[item.id] = faults;
  }
}
