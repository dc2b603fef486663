import type { Project } from "../../core/project.ts";
import { jsonLines, promptBasics } from "../proposals/prompt.ts";
import { askedIn, type Proposer, pendingStep } from "../proposals/session.ts";
import { fillPrompt, type Step } from "../steps/step.ts";
import { judgeLessons } from "./gate.ts";
import PROPOSE from "./propose.md";
import { callId, type Reply, readerFor } from "./reply.ts";
import { distinctLessons, type Excerpt, excerptsNamed, type LearnBatch, type LearnSession } from "./session.ts";

function forModel(excerpt: Excerpt, { transcripts }: LearnSession): object {
  const { id, transcript, before, interrupted, typed, failure, after } = excerpt;
  return {
    id,
    session: transcripts.findIndex(({ file }) => file === transcript) + 1,
    before: before.map(({ text, outcome }, index) => ({ id: callId(excerpt, index), call: text, outcome })),
    interrupted,
    typed,
    failure,
    after: after.map(({ text, outcome }) => ({ call: text, outcome })),
  };
}

function stepFor(batch: LearnBatch, session: LearnSession, project: Project, stepFolder: string): Step {
  const excerpts = excerptsNamed(askedIn(batch), session);
  const refusals = excerpts.map(({ id }) => ({
    for: id,
    youAnswered: batch.first?.[id]?.map(({ excerpts, rule, line }) => ({ for: excerpts, rule, line })),
    refused: batch.refused?.[id],
  }));
  const prompt = fillPrompt(PROPOSE, {
    ...promptBasics(project),
    excerpts: jsonLines(excerpts.map((excerpt) => forModel(excerpt, session))),
    refusals: batch.first ? jsonLines(refusals) : "",
  });
  return { version: 1, id: pendingStep(batch) ?? "", role: "propose", workspace: stepFolder, prompt };
}

function recordReply(reply: Reply, batch: LearnBatch, session: LearnSession, project: Project): void {
  if (batch.first) {
    batch.second = reply;
    return;
  }
  batch.first = reply;
  batch.refused = {};
  for (const { lesson, fault } of judgeLessons(distinctLessons(reply), session, project)) {
    if (!fault) continue;
    for (const id of lesson.excerpts) batch.refused[id] = [...(batch.refused[id] ?? []), fault];
  }
}

export const learner: Proposer<LearnSession, Reply> = { command: "learn", stepFor, readerFor, recordReply };
