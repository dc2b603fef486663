import fs from "node:fs";
import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { withLock } from "../../lib/lock.ts";
import { readJson } from "../../lib/read.ts";
import { writeFileAtomic } from "../../lib/write.ts";
import { ensureStateDir, stateDir } from "../../workspace/state.ts";
import { type Proposer, pendingSteps, type Session, VERSION } from "./session.ts";

/** Where a command keeps its one session in a project. */
export class SessionFile<Own extends Session> {
  /** Holds the session, and hosted mode's own files. */
  readonly folder: string;
  private readonly file: string;
  private readonly command: string;
  private readonly workspace: Workspace;

  constructor({ command }: Proposer<Own, unknown>, workspace: Workspace) {
    this.command = command;
    this.workspace = workspace;
    this.folder = path.join(stateDir(workspace), command);
    this.file = path.join(this.folder, "session.json");
  }

  locked<Result>(work: () => Result): Result {
    return withLock(path.join(ensureStateDir(this.workspace), `${this.command}.lock`), work);
  }

  save(session: Own): void {
    writeFileAtomic(this.file, JSON.stringify(session));
  }

  /** Saves a session in place of any earlier one. */
  replace(session: Own): void {
    this.locked(() => {
      fs.rmSync(this.folder, { recursive: true, force: true });
      this.save(session);
    });
  }

  load(): Own {
    const start = `Start one: rulesmith ${this.command} --agent host`;
    if (!fs.existsSync(this.file)) throw new UserError(`No ${this.command} is under way in this project. ${start}`, 2);
    const session = readJson<Own>(this.file);
    if (session?.version === VERSION && Array.isArray(session.batches) && Array.isArray(session.items))
      return session as Own;
    throw new UserError(`${this.file} is damaged, or from another version of rulesmith. ${start}`, 2);
  }

  /** The session, once every step has its reply. */
  loadAnswered(): Own {
    const session = this.load();
    const pending = pendingSteps(session);
    if (pending.length === 0) return session;
    const fix = `Run \`rulesmith ${this.command} next --again\`.`;
    throw new UserError(`These steps have no reply yet: ${pending.join(", ")}. ${fix}`);
  }
}
