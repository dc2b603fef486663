import fs from "node:fs";
import path from "node:path";
import type { HookEvent } from "../../core/event.ts";
import type { Workspace } from "../../core/workspace.ts";
import { codeOf } from "../../lib/errors.ts";
import { shortHash } from "../../lib/hash.ts";
import { readText } from "../../lib/read.ts";
import { stateDir } from "../../workspace/state.ts";
import { FIRED_PREFIX, FULL_FILE, LIVE_FILE, LOG_VERSION, type LoggedFinding, type StoredEntry } from "./entry.ts";

type Place = Pick<Workspace, "root" | "env">;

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

/** How long after one install has judged a call another may judge it, where the client gives calls no id. */
const SAME_CALL_MS = 15_000;
const LINE_START = `{"v":${LOG_VERSION},`;

/** A project's log, oldest first, with each call once. Lines that are torn, or of another version, are left out. */
export function readLog(place: Place): LogEntry[] {
  const dir = stateDir(place);
  const full = namesIn(dir).filter((name) => FULL_FILE.test(name));
  const isEcho = echoFinder();
  const entries: LogEntry[] = [];
  for (const name of [...full.sort(), LIVE_FILE]) {
    const file = path.join(dir, name);
    if (!fs.existsSync(file) || !fs.statSync(file).isFile()) continue;
    for (const line of readText(file)?.split("\n") ?? []) {
      const stored = parseEntry(line);
      if (!stored || isEcho(stored)) continue;
      const { v: _version, via: _via, findings = [], saves = [], ...rest } = stored;
      entries.push({ id: shortHash(line.trim()).slice(0, 8), ...rest, findings, saves });
    }
  }
  return entries.sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}

/** When each agent's hook for each event last fired in this project, latest first. */
export function lastFired(place: Place): Firing[] {
  const dir = stateDir(place);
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
  // A full disk tears a line, and the next entry then follows on the same one.
  const start = line.lastIndexOf(LINE_START);
  if (start < 0) return undefined;
  try {
    const entry: StoredEntry = JSON.parse(line.slice(start));
    const texts = [entry.time, entry.agent, entry.verdict, entry.subject];
    const findings = [...(entry.findings ?? []), ...(entry.saves ?? [])];
    texts.push(...findings.flatMap(({ rule, reason }) => [rule, reason]));
    return texts.every((text) => typeof text === "string") && Date.parse(entry.time) > 0 ? entry : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Tells whether an entry is a second install's view of a call that is already counted. The hooks run at once, so
 * they could settle this between them only by a lock. A call repeated through the same install is a new call,
 * unless the client's timestamp says otherwise: Copilot runs one hook twice when two settings files hold it.
 */
function echoFinder(): (entry: StoredEntry) => boolean {
  const recent = new Map<string, { time: number; seenBy: string[] }[]>();
  return ({ session, callId, raisedAt, event, verdict, subject, findings, via, time: stamp }) => {
    const key = JSON.stringify([session, callId, raisedAt, event, verdict, subject, findings?.[0]?.command]);
    const time = Date.parse(stamp);
    const calls = (recent.get(key) ?? []).filter((call) => callId || raisedAt || time - call.time <= SAME_CALL_MS);
    const same = calls.find((call) => raisedAt || !call.seenBy.includes(via));
    if (same) same.seenBy.push(via);
    else recent.set(key, [...calls.slice(-50), { time, seenBy: [via] }]);
    return same !== undefined;
  };
}
