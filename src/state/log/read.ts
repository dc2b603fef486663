import fs from "node:fs";
import path from "node:path";
import type { HookEvent } from "../../core/event.ts";
import { codeOf } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { parseJsonLine } from "../../lib/json-lines.ts";
import { readText } from "../../lib/read.ts";
import { type StateOwner, stateDir } from "../../workspace/state.ts";
import { repeatFinder, type Sighting } from "../repeats.ts";
import { FIRED_PREFIX, FULL_FILE, LIVE_FILE, LOG_VERSION, type LoggedFinding, type StoredEntry } from "./entry.ts";

export interface LogEntry extends Omit<StoredEntry, "v" | "via"> {
  id: string;
  findings: LoggedFinding[];
  saves: LoggedFinding[];
}

export interface Firing {
  agent: string;
  event: HookEvent["kind"];
  /** ISO 8601, in UTC. */
  time: string;
}

/** A project's log, oldest first, with each call once. Lines that are torn, or of another version, are left out. */
export function readLog(owner: StateOwner): LogEntry[] {
  const dir = stateDir(owner);
  const full = namesIn(dir).filter((name) => FULL_FILE.test(name));
  const isRepeat = repeatFinder();
  const entries: LogEntry[] = [];
  for (const name of [...full.sort(), LIVE_FILE]) {
    const file = path.join(dir, name);
    if (!fs.existsSync(file) || !fs.statSync(file).isFile()) continue;
    for (const line of readText(file)?.split("\n") ?? []) {
      const stored = parseEntry(line);
      if (!stored || isRepeat(sightingOf(stored))) continue;
      const { v: _version, via: _via, findings = [], saves = [], ...rest } = stored;
      entries.push({ id: shortHash(line.trim()).slice(0, 8), ...rest, findings, saves });
    }
  }
  return entries.sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}

/** When each agent's hook for each event last fired in this project, latest first. */
export function lastFired(owner: StateOwner): Firing[] {
  const dir = stateDir(owner);
  return namesIn(dir)
    .filter((name) => name.startsWith(FIRED_PREFIX))
    .map((name) => {
      const [agent = "", event] = name.slice(FIRED_PREFIX.length).split(".");
      return { agent, event: event as Firing["event"], time: fs.lstatSync(path.join(dir, name)).mtime.toISOString() };
    })
    .sort((a, b) => b.time.localeCompare(a.time));
}

function namesIn(dir: string): string[] {
  try {
    return fs.readdirSync(dir);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return [];
    throw error;
  }
}

function parseEntry(line: string): StoredEntry | undefined {
  const entry = parseJsonLine<StoredEntry>(line, LOG_VERSION);
  if (!entry || ![entry.findings ?? [], entry.saves ?? []].every(Array.isArray)) return undefined;
  const findings = [...(entry.findings ?? []), ...(entry.saves ?? [])];
  const texts = [entry.time, entry.agent, entry.verdict, entry.subject];
  texts.push(...findings.flatMap((finding) => [finding?.rule, finding?.reason]));
  return texts.every((text) => typeof text === "string") && Date.parse(entry.time) > 0 ? entry : undefined;
}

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
