import fs from "node:fs";
import path from "node:path";
import type { Project } from "../../core/project.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { gaveUp } from "../steps/ask.ts";
import { type Handouts, openHandouts } from "../steps/hosted.ts";
import { openGate } from "./gate/context.ts";
import { readerFor } from "./reply.ts";
import { pendingStep, pendingSteps } from "./session.ts";
import { loadSession, saveSession, sessionFolder, withSessionLock } from "./session-file.ts";
import { type PromoteStep, recordReply, stepFor } from "./steps.ts";

export type NoStep = { version: 1; role: "wait"; pending: string[] } | { version: 1; role: "done"; next: string };

const handoutsFor = (workspace: Workspace): Handouts => openHandouts(path.join(sessionFolder(workspace), "desk"));

/** The next step that has not been handed out, or else how the session stands. */
export function nextStep(context: Project, again: boolean): PromoteStep | NoStep {
  const { workspace } = context;
  const session = loadSession(workspace);
  const handouts = handoutsFor(workspace);
  if (again) handouts.recall();
  const gate = openGate(context, session.forge);
  const pending = pendingSteps(session);
  const id = pending.find((each) => handouts.handOut(each));
  const batch = id && session.batches.find((each) => pendingStep(each) === id);
  if (!batch) {
    return pending.length > 0
      ? { version: 1, role: "wait", pending }
      : { version: 1, role: "done", next: "rulesmith promote finish" };
  }
  const stepFolder = path.join(sessionFolder(workspace), "workspace");
  fs.mkdirSync(stepFolder, { recursive: true });
  return stepFor(batch, session, gate, stepFolder);
}

/** Takes the reply to one step. Gives what code refused of it, by prohibition, and the steps that remain. */
export function submitReply(
  id: string,
  text: string,
  context: Project,
): { refused: Record<string, string[]>; pending: string[] } {
  const { workspace } = context;
  // Said before the lock is taken, which would make a folder for it.
  loadSession(workspace);
  return withSessionLock(workspace, () => {
    const session = loadSession(workspace);
    const batch = session.batches.find((each) => pendingStep(each) === id);
    if (!batch) {
      throw new UserError(
        `${id} is answered already, or is no step. Pending: ${pendingSteps(session).join(", ") || "none"}.`,
      );
    }
    const taken = handoutsFor(workspace).take(id, text, readerFor(batch, session.items));
    if ("problem" in taken) {
      if (taken.attemptsLeft > 0) throw new UserError(`${taken.problem}\nCorrect the reply, and submit ${id} again.`);
      handoutsFor(workspace).recall(id);
      throw new UserError(
        `The agent could not do step ${id}: ${gaveUp(taken.problem)}\nTo try afresh: rulesmith promote next`,
      );
    }
    recordReply(taken.reply, batch, session, openGate(context, session.forge));
    saveSession(session, workspace);
    return { refused: batch.second ? {} : (batch.refused ?? {}), pending: pendingSteps(session) };
  });
}
