import { findingsOf, isCall, OUTCOMES, type Outcome, outcomeOf } from "../../state/log/query.ts";
import type { LogEntry } from "../../state/log/read.ts";
import { type AllowAdvice, allowAdvice } from "../allow-advice.ts";
import { neverLoosen } from "../never-loosen.ts";
import type { LogSource } from "./sources.ts";

export type Counts = Record<Outcome | "calls", number>;

/** One thing that one rule stopped, in one project. */
export interface Habit extends AllowAdvice {
  rule: string;
  project: string;
  subject: string;
  stops: number;
}

/** What the logs add up to. */
export interface Activity {
  total: Counts;
  /** Calls that are in `total` and `byProject` alone, since their log did not list them. */
  unlisted: number;
  /** By the day in UTC, as YYYY-MM-DD. */
  byDay: Map<string, Counts>;
  byProject: Map<string, Counts>;
  byClient: Map<string, Counts>;
  byRule: Map<string, Counts>;
  /** What was stopped again and again, most often first. */
  noisy: Habit[];
  /** The rules that are on somewhere and objected to nothing. */
  silent: string[];
  /** The entries of each outcome but `pass`, newest first. */
  notable: Map<Outcome, LogEntry[]>;
}

/** A stop that comes back this often is more likely the project's way of working than an accident. */
export const NOISY_STOPS = 3;

const noCounts = (): Counts => Object.fromEntries([...OUTCOMES, "calls"].map((key) => [key, 0])) as Counts;

export const stopsIn = ({ deny, ask }: Counts): number => deny + ask;

function upsert<Value>(map: Map<string, Value>, key: string, create: () => Value): Value {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

/** Logs may overlap, as two exports of one project do, so an entry counts once. */
function distinctEntries(sources: LogSource[]): LogEntry[] {
  const seen = new Set<string>();
  return sources.flatMap(({ entries }) => {
    const keyOf = ({ project, id, time }: LogEntry): string => `${project} ${id} ${time}`;
    const fresh = entries.filter((entry) => !seen.has(keyOf(entry)));
    for (const entry of fresh) seen.add(keyOf(entry));
    return fresh;
  });
}

function noisyStops(entries: LogEntry[], sources: LogSource[]): Habit[] {
  const pinnedIn = new Map<string, LogSource["pinned"]>();
  for (const { project, pinned } of sources) pinnedIn.set(project, { ...pinnedIn.get(project), ...pinned });
  const habits = new Map<string, Habit>();
  for (const { project, findings } of entries) {
    const [finding] = findings;
    if (!finding || finding.verdict === "warn" || findings.some(neverLoosen)) continue;
    const { rule, host, like, path, command, reason } = finding;
    const subject = String(host ?? like ?? path ?? command ?? reason);
    const create = (): Habit => ({
      rule,
      project,
      subject,
      stops: 0,
      ...allowAdvice(finding, pinnedIn.get(project) ?? {}, "like"),
    });
    upsert(habits, JSON.stringify([rule, project, subject]), create).stops++;
  }
  return [...habits.values()].filter(({ stops }) => stops >= NOISY_STOPS).sort((a, b) => b.stops - a.stops);
}

export function sumUp(sources: LogSource[]): Activity {
  const entries = distinctEntries(sources);
  const total = noCounts();
  const byDay = new Map<string, Counts>();
  const byProject = new Map<string, Counts>();
  const byClient = new Map<string, Counts>();
  const byRule = new Map<string, Counts>();
  const notable = new Map<Outcome, LogEntry[]>(OUTCOMES.map((outcome) => [outcome, []]));

  for (const entry of entries) {
    const outcome = outcomeOf(entry);
    const groups = [total, upsert(byDay, new Date(entry.time).toISOString().slice(0, 10), noCounts)];
    groups.push(upsert(byProject, entry.project, noCounts));
    if (entry.event !== "undo") groups.push(upsert(byClient, entry.agent, noCounts));
    for (const counts of groups) {
      counts[outcome]++;
      if (isCall(entry)) counts.calls++;
    }
    const byItsRule = new Map(
      findingsOf(entry)
        .toReversed()
        .map((finding) => [finding.rule, finding]),
    );
    for (const [rule, finding] of byItsRule) {
      const counts = upsert(byRule, rule, noCounts);
      counts[entry.saves.includes(finding) ? "save" : finding.verdict]++;
      counts.calls++;
    }
    if (outcome !== "pass") notable.get(outcome)?.push(entry);
  }
  for (const list of notable.values()) list.sort((a, b) => Date.parse(b.time) - Date.parse(a.time));

  for (const { project, unlisted } of sources) {
    for (const counts of [total, upsert(byProject, project, noCounts)]) counts.calls += unlisted;
  }
  const inForce = new Set(sources.flatMap(({ rulesInForce }) => rulesInForce));
  return {
    total,
    unlisted: sources.reduce((sum, { unlisted }) => sum + unlisted, 0),
    byDay,
    byProject,
    byClient,
    byRule,
    noisy: noisyStops(entries, sources),
    silent: [...inForce].filter((id) => !byRule.has(id)),
    notable,
  };
}
