import fs from "node:fs";
import path from "node:path";
import type { HookEvent } from "../../core/event.ts";
import { VERDICTS } from "../../core/verdict.ts";
import type { Workspace } from "../../core/workspace.ts";
import { shortHash } from "../../lib/hash.ts";
import { parseJsonLine } from "../../lib/json-lines.ts";
import { unique } from "../../lib/list.ts";
import { listFolder, readText } from "../../lib/read.ts";
import { stateDir } from "../../workspace/state.ts";
import { repeatFinder, type Sighting } from "../repeats.ts";
import { FIRED_PREFIX, FULL_FILE, LIVE_FILE, LOG_VERSION, type LoggedFinding, type StoredEntry } from "./entry.ts";
import { logOwner, projectName } from "./location.ts";

export interface LogEntry extends Omit<StoredEntry, "v" | "via" | "question"> {
  id: string;
  project: string;
  findings: LoggedFinding[];
  saves: LoggedFinding[];
  /** For an `ask`: whether the call then ran. Release 0.1.0 did not record it. */
  ran?: boolean;
}

export interface Firing {
  agent: string;
  event: HookEvent["kind"];
  /** ISO 8601, in UTC. */
  time: string;
}

/** Where an entry stands. A file is known by its first line, since it is renamed once it is full. */
export interface LogPosition {
  file: string;
  line: number;
}

/** A project's log as it was written, with each call once. Lines that are torn, or of another version, are left out. */
export function* logEntries(workspace: Workspace): Generator<[LogEntry, LogPosition]> {
  const project = projectName(workspace);
  const [isRepeat, isRetry] = [repeatFinder(), repeatFinder()];
  const questions = new Map<string, LogEntry>();
  // Release 0.1.0 kept a linked worktree's log in the worktree.
  for (const file of unique([stateDir(workspace), stateDir(logOwner(workspace))]).flatMap(logFiles)) {
    const lines = readText(file)?.split("\n") ?? [];
    const key = shortHash(lines[0] ?? "");
    for (const [index, line] of lines.entries()) {
      const stored = parseJsonLine<StoredEntry>(line, LOG_VERSION);
      const answered = stored?.event === "after-tool" && stored.question;
      if (answered) Object.assign(questions.get(answered) ?? {}, { ran: true });
      if (
        answered ||
        !isEntry(stored) ||
        (stored.request && isRetry(attemptOf(stored))) ||
        isRepeat(sightingOf(stored))
      )
        continue;
      const { v: _version, via: _via, request: _request, question, findings = [], saves = [], ...rest } = stored;
      const id = shortHash(line.trim()).slice(0, 8);
      const entry = { id, project, ...rest, findings, saves, ...(question && { ran: false }) };
      if (question) questions.set(question, entry);
      yield [entry, { file: key, line: index + 1 }];
    }
  }
}

/** The same, oldest first. */
export const readLog = (workspace: Workspace): LogEntry[] =>
  Array.from(logEntries(workspace), ([entry]) => entry).sort((a, b) => Date.parse(a.time) - Date.parse(b.time));

function logFiles(dir: string): string[] {
  const full = listFolder(dir).filter((name) => FULL_FILE.test(name));
  const files = [...full.sort(), LIVE_FILE].map((name) => path.join(dir, name));
  return files.filter((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

/** When each agent's hook for each event last fired in this project, latest first. */
export function lastFired(workspace: Workspace): Firing[] {
  const dir = stateDir(logOwner(workspace));
  return listFolder(dir)
    .filter((name) => name.startsWith(FIRED_PREFIX))
    .map((name) => {
      const [agent = "", event] = name.slice(FIRED_PREFIX.length).split(".");
      return { agent, event: event as Firing["event"], time: fs.lstatSync(path.join(dir, name)).mtime.toISOString() };
    })
    .sort((a, b) => b.time.localeCompare(a.time));
}

const LOGGED_VERDICTS: string[] = [...VERDICTS, "fault"];

/** Whether a value from a file has the fields that readers of the log rely on. */
export function isEntry<
  Entry extends Pick<StoredEntry, "time" | "agent" | "verdict" | "subject" | "findings" | "saves">,
>(entry: Entry | undefined): entry is Entry {
  if (!entry || ![entry.findings ?? [], entry.saves ?? []].every(Array.isArray)) return false;
  const findings = [...(entry.findings ?? []), ...(entry.saves ?? [])];
  const texts = [entry.time, entry.agent, entry.verdict, entry.subject];
  if (
    !LOGGED_VERDICTS.includes(entry.verdict) ||
    !findings.every((finding) => LOGGED_VERDICTS.includes(finding?.verdict))
  )
    return false;
  texts.push(...findings.flatMap((finding) => [finding?.rule, finding?.reason]));
  return texts.every((text) => typeof text === "string") && Date.parse(entry.time) > 0;
}

/** The resident process may die between logging a call and answering it. A fresh process then logs the call again. */
const attemptOf = ({ request, verdict, masked, time }: StoredEntry): Sighting => ({
  key: JSON.stringify([request, verdict, masked]),
  time: Date.parse(time),
});

/** Two installs' hooks run at once and both write an entry, so repeats are left out on reading. */
const sightingOf = ({
  session,
  callId,
  raisedAt,
  event,
  verdict,
  subject,
  findings,
  via,
  time,
}: StoredEntry): Sighting => ({
  key: JSON.stringify([session, callId, raisedAt, event, verdict, subject, findings?.[0]?.command]),
  time: Date.parse(time),
  // A client's own timestamp marks one call, even where two settings files make it run one hook twice.
  via: raisedAt ? undefined : via,
  hasId: Boolean(callId || raisedAt),
});
