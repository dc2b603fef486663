import fs from "node:fs";
import path from "node:path";
import { findClient } from "../../clients/index.ts";
import type { EventOf } from "../../core/event.ts";
import type { Context } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { codeOf } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { ensureStateDir, stateDir } from "../../workspace/state.ts";
import { sessionRole } from "../inbox/role.ts";

/** Holds an empty file, `<session>.<tokens>`, for the last warning of each session. */
const MARKERS = "context-v1";
const KEEP_MS = 7 * 24 * 60 * 60 * 1000;
/** A context loses a little between turns as thinking is dropped. Only a fall below this share is a shrinking. */
const SHRUNK = 0.9;

const markerFile = (workspace: Workspace, session: string, tokens: number): string =>
  path.join(stateDir(workspace), MARKERS, `${shortHash(session)}.${tokens}`);

function warnedSizes(workspace: Workspace, session: string): number[] {
  const prefix = `${shortHash(session)}.`;
  const names = workspace.list(path.join(stateDir(workspace), MARKERS));
  return names.filter((name) => name.startsWith(prefix)).map((name) => Number(name.slice(prefix.length)));
}

/** Lets the warning come again. */
export function forgetWarnings(workspace: Workspace, session: string, except?: number): void {
  for (const size of warnedSizes(workspace, session)) {
    if (size !== except) fs.rmSync(markerFile(workspace, session, size), { force: true });
  }
}

/** False when another hook, running for the same stop, was first. */
function mark(workspace: Workspace, session: string, tokens: number): boolean {
  const folder = path.join(ensureStateDir(workspace), MARKERS);
  fs.mkdirSync(folder, { recursive: true });
  for (const name of workspace.list(folder)) {
    const stats = fs.statSync(path.join(folder, name), { throwIfNoEntry: false });
    if (stats && Date.now() - stats.mtimeMs > KEEP_MS) fs.rmSync(path.join(folder, name), { force: true });
  }
  try {
    fs.writeFileSync(markerFile(workspace, session, tokens), "", { flag: "wx" });
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
  forgetWarnings(workspace, session, tokens);
  return true;
}

/** A notice for the person, once at each step of the context's growth. */
export function contextWarning(event: EventOf<"stop">, { workspace, policy }: Context): string | undefined {
  if (!event.transcript) return undefined;
  const tokens = findClient(event.agent)?.contextSize?.(event.transcript);
  if (tokens === undefined) return undefined;
  const session = event.session ?? event.transcript;
  const { warnAt, warnEvery } = policy.context;
  if (tokens < warnAt) {
    forgetWarnings(workspace, session);
    return undefined;
  }
  const stepOf = (size: number): number => Math.floor((size - warnAt) / warnEvery);
  const stillHolds = (size: number): boolean => stepOf(size) >= stepOf(tokens) && tokens >= size * SHRUNK;
  if (warnedSizes(workspace, session).some(stillHolds) || !mark(workspace, session, tokens)) return undefined;
  const size = tokens < 1000 ? tokens : `${Math.floor(tokens / 1000)}k`;
  return (
    `⚠️ This session's context holds ${size} tokens, and malformed tool calls grow likelier in long contexts. ` +
    `Have the agent leave a handover in the inbox, ${policy.inbox.folder}/ ` +
    `(rulesmith inbox send "TITLE" --to ${sessionRole(workspace, policy.inbox).name}), or start a new session.`
  );
}
