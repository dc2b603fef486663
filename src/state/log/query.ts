import { isOfRule } from "../../lib/rule-id.ts";
import type { LoggedFinding } from "./entry.ts";
import type { LogEntry } from "./read.ts";

/** `save`: the call ran once its work was saved. `mask`: its output held a secret. `undo`: work was restored. */
export const OUTCOMES = ["deny", "ask", "warn", "save", "mask", "undo", "fault", "pass"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Filter {
  /** A rule's id, or a pack. */
  rule?: string;
  outcomes?: readonly Outcome[];
  /** The start of a session's id. */
  session?: string;
  agent?: string;
  since?: Date;
  until?: Date;
}

export interface Summary {
  calls: number;
  verdicts: Record<Outcome, number>;
  /** Most calls first. */
  rules: { rule: string; calls: number; last: string }[];
}

export function outcomeOf({ event, verdict, saves, masked }: LogEntry): Outcome {
  if (verdict !== "pass") return verdict;
  if (event === "undo") return "undo";
  return masked ? "mask" : saves.length > 0 ? "save" : "pass";
}

/** What is logged after a call follows that call's own entry, and an undo is the person's doing. */
export const isCall = ({ event }: LogEntry): boolean => event !== "after-tool" && event !== "undo";

export const findingsOf = ({ findings, saves }: LogEntry): LoggedFinding[] => [...findings, ...saves];

export function fits(entry: LogEntry, { rule, outcomes, session, agent, since, until }: Filter): boolean {
  return (
    (!rule || findingsOf(entry).some((finding) => isOfRule(finding.rule, rule))) &&
    (!outcomes || outcomes.includes(outcomeOf(entry))) &&
    (!session || String(entry.session ?? "").startsWith(session)) &&
    (!agent || entry.agent === agent) &&
    (!since || new Date(entry.time) >= since) &&
    (!until || new Date(entry.time) < until)
  );
}

/** Counts entries, which come oldest first. */
export function summarise(entries: LogEntry[]): Summary {
  const verdicts = { deny: 0, ask: 0, warn: 0, save: 0, mask: 0, undo: 0, fault: 0, pass: 0 };
  const rules = new Map<string, Summary["rules"][number]>();
  for (const entry of entries) {
    verdicts[outcomeOf(entry)]++;
    for (const rule of new Set(findingsOf(entry).map((finding) => finding.rule))) {
      rules.set(rule, { rule, calls: (rules.get(rule)?.calls ?? 0) + 1, last: entry.time });
    }
  }
  return {
    calls: entries.filter(isCall).length,
    verdicts,
    rules: [...rules.values()].sort((a, b) => b.calls - a.calls),
  };
}
