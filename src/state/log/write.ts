import fs from "node:fs";
import path from "node:path";
import type { HookEvent } from "../../core/event.ts";
import type { Decision } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { messageOf } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { isoTime } from "../../lib/text.ts";
import { ensureStateDir } from "../../workspace/state.ts";
import { describeCall, loggedFindings } from "./describe.ts";
import { FIRED_PREFIX, FULL_FILE, LIVE_FILE, LOG_VERSION, PROBE_SESSION, type StoredEntry } from "./entry.ts";
import { redactSentence } from "./redact.ts";

export const FILE_BYTES = 2 << 20;
export const FULL_FILES_KEPT = 3;
const MAX_ID_LENGTH = 100;

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_WRONLY } = fs.constants;
/** A link or a pipe left in the log's place must not redirect the write, or hold up the verdict. */
const WRITE = O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK;

type Source = Pick<HookEvent, "agent" | "kind" | "session">;

/** Notes that a hook fired, with its decision if it made one. Never throws. */
export function recordEvent(workspace: Workspace, event: HookEvent, decision?: Decision): void {
  record(workspace, event, () => {
    if (!decision || !("actions" in event)) return undefined;
    if (event.kind === "after-tool" && decision.verdict === "pass") return undefined;
    return {
      callId: event.callId?.slice(0, MAX_ID_LENGTH),
      raisedAt: event.raisedAt,
      verdict: decision.verdict,
      subject: describeCall(event.actions, decision.calls, workspace.root),
      findings: loggedFindings(decision.findings, workspace.root),
      saves: loggedFindings(decision.saves, workspace.root),
    };
  });
}

/** Leaves a trace of a fault inside a hook. Never throws. */
export function recordFault(workspace: Workspace, event: Source, error: unknown): void {
  record(workspace, event, () => ({ verdict: "fault", subject: redactSentence(messageOf(error)) }));
}

type Details = Pick<StoredEntry, "callId" | "raisedAt" | "verdict" | "subject" | "findings" | "saves">;

function record(workspace: Workspace, { agent, kind, session }: Source, describe: () => Details | undefined): void {
  if (session === PROBE_SESSION) return;
  try {
    const dir = ensureStateDir(workspace);
    const details = describe();
    if (details) {
      append(dir, {
        v: LOG_VERSION,
        time: isoTime(new Date()),
        agent,
        event: kind,
        session: session?.slice(0, MAX_ID_LENGTH),
        via: shortHash(process.argv.slice(1).join(" ")).slice(0, 6),
        ...details,
      });
    }
    write(path.join(dir, `${FIRED_PREFIX}${agent}.${kind}`), "\n");
  } catch {
    // A log that cannot be written never changes a verdict. `doctor` and `log` say that it is empty.
  }
}

function write(file: string, text: string, flag = 0): void {
  const descriptor = fs.openSync(file, WRITE | flag, 0o600);
  try {
    fs.writeSync(descriptor, text);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** One `write` in append mode lands whole, however many hooks run at once. */
function append(dir: string, entry: StoredEntry): void {
  const file = path.join(dir, LIVE_FILE);
  write(file, `${JSON.stringify(entry)}\n`, O_APPEND);
  if (fs.statSync(file).size >= FILE_BYTES) startNewFile(dir);
}

/** Each hook renames to a name of its own and counts bytes, not files, so two that race here lose nothing. */
function startNewFile(dir: string): void {
  fs.renameSync(path.join(dir, LIVE_FILE), path.join(dir, `log-${Date.now()}-${process.pid}.jsonl`));
  const full = fs.readdirSync(dir).filter((name) => FULL_FILE.test(name));
  let kept = 0;
  for (const name of full.sort().reverse()) {
    const file = path.join(dir, name);
    if (kept >= FILE_BYTES * FULL_FILES_KEPT) fs.rmSync(file, { force: true });
    else kept += fs.statSync(file).size;
  }
}
