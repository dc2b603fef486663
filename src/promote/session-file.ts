import fs from "node:fs";
import path from "node:path";
import { withLock } from "../disk/lock.ts";
import { readText } from "../disk/read.ts";
import { writeWhole } from "../disk/write.ts";
import { UserError } from "../model/errors.ts";
import type { Repo } from "../model/repo.ts";
import { ensureStateDir, stateDir } from "../repo/state.ts";
import { type Session, VERSION } from "./session.ts";

/** Holds the session, and hosted mode's own files. */
export const sessionFolder = (repo: Repo): string => path.join(stateDir(repo), "promote");
const sessionFile = (repo: Repo): string => path.join(sessionFolder(repo), "session.json");

export function withSessionLock<Result>(repo: Repo, work: () => Result): Result {
  return withLock(path.join(ensureStateDir(repo), "promote.lock"), work);
}

export const saveSession = (session: Session, repo: Repo): void =>
  writeWhole(sessionFile(repo), JSON.stringify(session));

/** Saves a session in place of any earlier one. */
export function replaceSession(session: Session, repo: Repo): void {
  withSessionLock(repo, () => {
    fs.rmSync(sessionFolder(repo), { recursive: true, force: true });
    saveSession(session, repo);
  });
}

export function loadSession(repo: Repo): Session {
  const text = readText(sessionFile(repo));
  const start = "Start one: rulesmith promote --agent host";
  if (text === undefined) throw new UserError(`No promote is under way in this project. ${start}`, 2);
  try {
    const session = JSON.parse(text) as Session;
    if (session.version === VERSION && Array.isArray(session.batches) && Array.isArray(session.items)) return session;
  } catch {
    // It is as unusable as one of another version.
  }
  throw new UserError(`${sessionFile(repo)} is damaged, or from another version of rulesmith. ${start}`, 2);
}
