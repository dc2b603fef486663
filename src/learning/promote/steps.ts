import type { Project } from "../../core/project.ts";
import { unique } from "../../lib/list.ts";
import { jsonLines, promptBasics } from "../proposals/prompt.ts";
import { askedIn, type Proposer, pendingStep } from "../proposals/session.ts";
import { fillPrompt, type Step } from "../steps/step.ts";
import FIX from "./fix.md";
import { judgeAnswer } from "./gate/answer.ts";
import { type GateContext, openGate } from "./gate/context.ts";
import { stoppedBy } from "./gate/covered.ts";
import { type RunCalls, showAction } from "./gate/runs.ts";
import PROPOSE from "./propose.md";
import { type Reply, readerFor } from "./reply.ts";
import type { Batch, NumberedProhibition, PromoteSession } from "./session.ts";

interface PromoteStep extends Step {
  role: "propose";
  file: string;
  prohibitions: { id: string; line: number; text: string }[];
}

const MAX_CALLS = 40;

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

function stepFor(batch: Batch, session: PromoteSession, project: Project, stepFolder: string): PromoteStep {
  const gate = openGate(project, session.forge);
  const items = askedIn(batch).flatMap((id) => session.items.filter((item) => item.id === id));
  const refusals = items.map(({ id }) => ({ for: id, youAnswered: batch.first?.[id], refused: batch.refused?.[id] }));
  const prompt = fillPrompt(PROPOSE, {
    ...promptBasics(project),
    file: JSON.stringify(batch.file),
    // Every line carries its number, so that none can pass for the prompt's own.
    prose: batch.lines.map((line, index) => `${batch.firstLine + index}| ${line}`).join("\n"),
    prohibitions: jsonLines(items.map((item) => promptFacts(item, gate))),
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

function recordReply({ answers, found }: Reply, batch: Batch, session: PromoteSession, project: Project): void {
  if (batch.first) {
    batch.second = answers;
    return;
  }
  const gate = openGate(project, session.forge);
  session.items.push(...found);
  batch.first = answers;
  batch.refused = {};
  for (const item of session.items) {
    const answer = answers[item.id];
    const faults = answer ? judgeAnswer(item, answer, gate).faults : [];
    if (faults.length > 0) batch.refused[item.id] = faults;
  }
}

export const promoter: Proposer<PromoteSession, Reply> = {
  command: "promote",
  stepFor,
  readerFor: (batch, { items }) => readerFor(batch, items),
  recordReply,
};
