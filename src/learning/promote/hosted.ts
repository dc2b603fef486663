import fs from "node:fs";
import path from "node:path";
import type { Project } from "../../core/project.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { gaveUp } from "../steps/ask.ts";
import { type Desk, openDesk } from "../steps/hosted.ts";
import { groundsOf } from "./gate/context.ts";
import { readerFor } from "./reply.ts";
import { pendingStep, pendingSteps } from "./session.ts";
import { loadSession, saveSession, sessionFolder, withSessionLock } from "./session-file.ts";
import { type PromoteStep, record, stepFor } from "./steps.ts";

export type Standing = { version: 1; role: "wait"; pending: string[] } | { version: 1; role: "done"; next: string };

const deskOf = (workspace: Workspace): Desk => openDesk(path.join(sessionFolder(workspace), "desk"));

/** The next step that has not been handed out, or else how the session stands. */
export function nextStep(context: Project, again: boolean): PromoteStep | Standing {
  const { workspace } = context;
  const session = loadSession(workspace);
  const desk = deskOf(workspace);
  if (again) desk.recall();
  const grounds = groundsOf(context, session.forge);
  const pending = pendingSteps(session);
  const id = pending.find((each) => desk.handOut(each));
  const batch = id && session.batches.find((each) => pendingStep(each) === id);
  if (!batch) {
    return pending.length > 0
      ? { version: 1, role: "wait", pending }
      : { version: 1, role: "done", next: "rulesmith promote finish" };
  }
  const stepFolder = path.join(sessionFolder(workspace), "workspace");
  fs.mkdirSync(stepFolder, { recursive: true });
  return stepFor(batch, session, grounds, stepFolder);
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
    const taken = deskOf(workspace).take(id, text, readerFor(batch, session.items));
    if ("problem" in taken) {
      if (taken.attemptsLeft > 0) throw new UserError(`${taken.problem}\nCorrect the reply, and submit ${id} again.`);
      deskOf(workspace).recall(id);
      throw new UserError(
        `The agent could not do step ${id}: ${gaveUp(taken.problem)}\nTo try afresh: rulesmith promote next`,
      );
    }
    record(taken.reply, batch, session, groundsOf(context, session.forge));
    saveSession(session, workspace);
    return { refused: batch.second ? {} : (batch.refused ?? {}), pending: pendingSteps(session) };
  });
}
