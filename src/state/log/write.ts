import fs from "node:fs";
import path from "node:path";
import type { Call } from "../../core/call.ts";
import type { EventOf, HookEvent } from "../../core/event.ts";
import type { Decision } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { bestEffort } from "../../lib/debug.ts";
import { messageOf } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { appendJsonLine, writeInPlace } from "../../lib/json-lines.ts";
import { ensureStateDir } from "../../workspace/state.ts";
import { GateRecord } from "../gate-records.ts";
import { describeCall, loggedFindings } from "./describe.ts";
import {
  FIRED_PREFIX,
  FULL_FILE,
  LIVE_FILE,
  LOG_VERSION,
  PROBE_SESSION,
  type StoredEntry,
  UNSENT_FILE,
} from "./entry.ts";
import { logOwner } from "./location.ts";
import { redactSentence } from "./redact.ts";

export const FILE_BYTES = 2 << 20;
export const FULL_FILES_KEPT = 3;
/** About a million calls wait for a collector that is down. */
const UNSENT_FILES_KEPT = 100;
const MAX_ID_LENGTH = 100;

type Event = EventOf<HookEvent["kind"]>;
type Source = Pick<Event, "agent" | "kind" | "session" | "hook">;

/** The same before and after a call. Not every client gives a call an id, but each repeats its command or its file. */
function questionOf({ session, callId, actions }: EventOf<"before-tool" | "after-tool">): string {
  const subjects = actions.map((action) =>
    "path" in action ? action.path : "command" in action ? action.command : action.name,
  );
  return shortHash(JSON.stringify([session, callId ?? subjects]));
}

/** Notes that a call ran, if the person was asked about it. Any other call costs one look for a file. */
function recordAnswer(workspace: Workspace, event: EventOf<"after-tool">): void {
  const question = questionOf(event);
  const asked = new GateRecord(workspace, "question", question);
  if (!asked.read()) return;
  asked.remove();
  record(workspace, event, () => ({ verdict: "pass", subject: "", question }));
}

/** Notes that a hook fired, with its decision if it made one. Never throws. */
export function recordEvent(workspace: Workspace, event: Event, decision?: Decision): void {
  if (event.kind === "after-tool") bestEffort(() => recordAnswer(workspace, event as EventOf<"after-tool">));
  record(workspace, event, () => {
    if (!decision) return undefined;
    if (!("actions" in event)) {
      const subject = event.kind === "stop" ? "the end of a turn" : "the start of a session";
      const findings = loggedFindings(decision.findings, workspace.root);
      return findings ? { verdict: decision.verdict, subject, findings } : undefined;
    }
    if (event.kind === "after-tool" && decision.verdict === "pass") return undefined;
    const question = event.kind === "before-tool" && decision.verdict === "ask" ? questionOf(event) : undefined;
    if (question) new GateRecord(workspace, "question", question).write({});
    return {
      question,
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

/** Notes which secrets were masked in a tool's output, by their names. Never throws. */
export function recordMasking(
  workspace: Workspace,
  event: EventOf<"after-tool">,
  calls: Call[],
  names: string[],
): void {
  record(workspace, event, () => ({
    callId: event.callId?.slice(0, MAX_ID_LENGTH),
    raisedAt: event.raisedAt,
    verdict: "pass",
    subject: describeCall(event.actions, calls, workspace.root) || "a command",
    masked: names,
  }));
}

/** Notes what `rulesmith undo` has restored. Never throws. */
export function recordUndo(workspace: Workspace, subject: string): void {
  const entry = {
    time: new Date().toISOString(),
    agent: "rulesmith",
    event: "undo",
    via: "",
    verdict: "pass",
    subject,
  } as const;
  bestEffort(() => append(ensureStateDir(logOwner(workspace)), { v: LOG_VERSION, ...entry }));
}

type Details = Omit<StoredEntry, "v" | "time" | "agent" | "event" | "session" | "via">;

function record(
  workspace: Workspace,
  { agent, kind, session, hook }: Source,
  describe: () => Details | undefined,
): void {
  if (session === PROBE_SESSION) return;
  // A log that cannot be written never changes a verdict. `doctor` and `log` say that it is empty.
  bestEffort(() => {
    const dir = ensureStateDir(logOwner(workspace));
    const details = describe();
    if (details) {
      append(dir, {
        v: LOG_VERSION,
        time: new Date().toISOString(),
        agent,
        event: kind,
        session: session?.slice(0, MAX_ID_LENGTH),
        via: hook.id,
        request: hook.request?.slice(0, MAX_ID_LENGTH),
        ...details,
      });
    }
    writeInPlace(path.join(dir, `${FIRED_PREFIX}${agent}.${kind}`), "\n", "start");
  });
}

function append(dir: string, entry: StoredEntry): void {
  const file = path.join(dir, LIVE_FILE);
  appendJsonLine(file, entry);
  if (fs.statSync(file).size >= FILE_BYTES) startNewFile(dir);
}

/** Each hook renames to a name of its own and counts bytes, not files, so two that race here lose nothing. */
function startNewFile(dir: string): void {
  fs.renameSync(path.join(dir, LIVE_FILE), path.join(dir, `log-${Date.now()}-${process.pid}.jsonl`));
  const full = fs.readdirSync(dir).filter((name) => FULL_FILE.test(name));
  const limit = FILE_BYTES * (fs.existsSync(path.join(dir, UNSENT_FILE)) ? UNSENT_FILES_KEPT : FULL_FILES_KEPT);
  let kept = 0;
  for (const name of full.sort().reverse()) {
    const file = path.join(dir, name);
    if (kept >= limit) fs.rmSync(file, { force: true });
    else kept += fs.statSync(file).size;
  }
}
