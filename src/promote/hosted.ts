import fs from "node:fs";
import path from "node:path";
import { UserError } from "../model/errors.ts";
import type { Repo } from "../model/repo.ts";
import type { Context } from "../model/rule.ts";
import { gaveUp } from "../steps/ask.ts";
import { type Desk, openDesk } from "../steps/desk.ts";
import { groundsOf } from "./grounds.ts";
import { readerFor } from "./reply.ts";
import { pendingStep, pendingSteps } from "./session.ts";
import { loadSession, saveSession, sessionFolder, withSessionLock } from "./session-file.ts";
import { type PromoteStep, record, stepFor } from "./steps.ts";

export type Standing = { version: 1; role: "wait"; pending: string[] } | { version: 1; role: "done"; next: string };

const deskOf = (repo: Repo): Desk => openDesk(path.join(sessionFolder(repo), "desk"));

/** The next step that has not been handed out, or else how the session stands. */
export function nextStep(context: Context, again: boolean): PromoteStep | Standing {
  const { repo } = context;
  const session = loadSession(repo);
  const desk = deskOf(repo);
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
  const workspace = path.join(sessionFolder(repo), "workspace");
  fs.mkdirSync(workspace, { recursive: true });
  return stepFor(batch, session, grounds, workspace);
}

/** Takes the reply to one step. Gives what code refused of it, by prohibition, and the steps that remain. */
export function submitReply(
  id: string,
  text: string,
  context: Context,
): { refused: Record<string, string[]>; pending: string[] } {
  const { repo } = context;
  // Said before the lock is taken, which would make a folder for it.
  loadSession(repo);
  return withSessionLock(repo, () => {
    const session = loadSession(repo);
    const batch = session.batches.find((each) => pendingStep(each) === id);
    if (!batch) {
      throw new UserError(
        `${id} is answered already, or is no step. Pending: ${pendingSteps(session).join(", ") || "none"}.`,
      );
    }
    const taken = deskOf(repo).take(id, text, readerFor(batch, session.items));
    if ("problem" in taken) {
      if (taken.attemptsLeft > 0) throw new UserError(`${taken.problem}\nCorrect the reply, and submit ${id} again.`);
      deskOf(repo).recall(id);
      throw new UserError(
        `The agent could not do step ${id}: ${gaveUp(taken.problem)}\nTo try afresh: rulesmith promote next`,
      );
    }
    record(taken.reply, batch, session, groundsOf(context, session.forge));
    saveSession(session, repo);
    return { refused: batch.second ? {} : (batch.refused ?? {}), pending: pendingSteps(session) };
  });
}
