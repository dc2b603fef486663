import fs from "node:fs";
import path from "node:path";
import type { Project } from "../../core/project.ts";
import type { Workspace } from "../../core/workspace.ts";
import { type Handouts, notPending, openHandouts } from "../steps/hosted.ts";
import { openGate } from "./gate/context.ts";
import { readerFor } from "./reply.ts";
import { pendingStep, pendingSteps } from "./session.ts";
import { loadSession, saveSession, sessionFolder, withSessionLock } from "./session-file.ts";
import { type PromoteStep, recordReply, stepFor } from "./steps.ts";

export type PromoteWaitOrDone =
  { version: 1; role: "wait"; pending: string[] } | { version: 1; role: "done"; next: string };

const handoutsFor = (workspace: Workspace): Handouts => openHandouts(path.join(sessionFolder(workspace), "desk"));

/** The next step that has not been handed out, or else whether to wait or finish. */
export function nextStep(context: Project, again: boolean): PromoteStep | PromoteWaitOrDone {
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

/** Takes the reply to one step. Gives what the gate refused in the reply, by prohibition, and the steps that remain. */
export function submitReply(
  id: string,
  text: string,
  context: Project,
): { refused: Record<string, string[]>; pending: string[] } {
  const { workspace } = context;
  // A missing session is reported before the lock is taken, since the lock would create the state folder.
  loadSession(workspace);
  return withSessionLock(workspace, () => {
    const session = loadSession(workspace);
    const batch = session.batches.find((each) => pendingStep(each) === id);
    if (!batch) throw notPending(id, pendingSteps(session));
    const handouts = handoutsFor(workspace);
    const reply = handouts.accept(id, text, readerFor(batch, session.items), () => {
      handouts.recall(id);
      return "rulesmith promote next";
    });
    recordReply(reply, batch, session, openGate(context, session.forge));
    saveSession(session, workspace);
    return { refused: batch.second ? {} : (batch.refused ?? {}), pending: pendingSteps(session) };
  });
}
