import fs from "node:fs";
import path from "node:path";
import type { Project } from "../../core/project.ts";
import { type Handouts, notPending, openHandouts } from "../steps/hosted.ts";
import type { Step } from "../steps/step.ts";
import { type Proposer, pendingStep, pendingSteps, type Session } from "./session.ts";
import { SessionFile } from "./session-file.ts";

type WaitOrDone = { version: 1; role: "wait"; pending: string[] } | { version: 1; role: "done"; next: string };

const handoutsIn = (folder: string): Handouts => openHandouts(path.join(folder, "desk"));

/** The next step that has not been handed out, or else whether to wait or finish. */
export function nextStep<Own extends Session, Reply>(
  proposer: Proposer<Own, Reply>,
  project: Project,
  again: boolean,
): Step | WaitOrDone {
  const stored = new SessionFile(proposer, project.workspace);
  const session = stored.load();
  const handouts = handoutsIn(stored.folder);
  if (again) handouts.recall();
  const pending = pendingSteps(session);
  const id = pending.find((each) => handouts.handOut(each));
  const batch = id && session.batches.find((each) => pendingStep(each) === id);
  if (!batch) {
    return pending.length > 0
      ? { version: 1, role: "wait", pending }
      : { version: 1, role: "done", next: `rulesmith ${proposer.command} finish` };
  }
  const stepFolder = path.join(stored.folder, "workspace");
  fs.mkdirSync(stepFolder, { recursive: true });
  return proposer.stepFor(batch, session, project, stepFolder);
}

/** Takes the reply to one step. Gives what the gate refused in the reply, by item, and the steps that remain. */
export function submitReply<Own extends Session, Reply>(
  proposer: Proposer<Own, Reply>,
  id: string,
  text: string,
  project: Project,
): { refused: Record<string, string[]>; pending: string[] } {
  const stored = new SessionFile(proposer, project.workspace);
  // A missing session is reported before the lock is taken, since the lock would create the state folder.
  stored.load();
  return stored.locked(() => {
    const session = stored.load();
    const batch = session.batches.find((each) => pendingStep(each) === id);
    if (!batch) throw notPending(id, pendingSteps(session));
    const handouts = handoutsIn(stored.folder);
    const reply = handouts.accept(id, text, proposer.readerFor(batch, session), () => {
      handouts.recall(id);
      return `rulesmith ${proposer.command} next`;
    });
    proposer.recordReply(reply, batch, session, project);
    stored.save(session);
    return { refused: batch.second ? {} : (batch.refused ?? {}), pending: pendingSteps(session) };
  });
}
