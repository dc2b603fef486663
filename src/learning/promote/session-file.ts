import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { withLock } from "../../lib/lock.ts";
import { readText } from "../../lib/read.ts";
import { writeFileAtomic } from "../../lib/write.ts";
import { ensureStateDir, stateDir } from "../../workspace/state.ts";
import { type PromoteSession, VERSION } from "./session.ts";

/** Holds the session, and hosted mode's own files. */
export const sessionFolder = (workspace: Workspace): string => path.join(stateDir(workspace), "promote");
const sessionFile = (workspace: Workspace): string => path.join(sessionFolder(workspace), "session.json");

export function withSessionLock<Result>(workspace: Workspace, work: () => Result): Result {
  return withLock(path.join(ensureStateDir(workspace), "promote.lock"), work);
}

export const saveSession = (session: PromoteSession, workspace: Workspace): void =>
  writeFileAtomic(sessionFile(workspace), JSON.stringify(session));

/** Saves a session in place of any earlier one. */
export function replaceSession(session: PromoteSession, workspace: Workspace): void {
  withSessionLock(workspace, () => {
    fs.rmSync(sessionFolder(workspace), { recursive: true, force: true });
    saveSession(session, workspace);
  });
}

export function loadSession(workspace: Workspace): PromoteSession {
  const text = readText(sessionFile(workspace));
  const start = "Start one: rulesmith promote --agent host";
  if (text === undefined) throw new UserError(`No promote is under way in this project. ${start}`, 2);
  try {
    const session = JSON.parse(text) as PromoteSession;
    if (session.version === VERSION && Array.isArray(session.batches) && Array.isArray(session.items)) return session;
  } catch {
    // A damaged file gets the same error as a file of another version.
  }
  throw new UserError(`${sessionFile(workspace)} is damaged, or from another version of rulesmith. ${start}`, 2);
}
