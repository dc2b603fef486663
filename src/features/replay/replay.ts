import type { PastCall, PastEvent } from "../../clients/protocol/transcripts.ts";
import type { Project } from "../../core/project.ts";
import { type Finding, strictness, type Verdict } from "../../core/verdict.ts";
import { describeCall, loggedFinding, withTool } from "../../state/log/describe.ts";
import { sessionJudge } from "./session-judge.ts";

/** A group of identical calls, with the transcript and line of the first. Secrets are masked as in the log. */
export interface Sample extends Pick<PastCall, "transcript" | "line" | "time" | "branch"> {
  /** The command, or the file. */
  subject: string;
  reason?: string;
  calls: number;
  dependsOnState: boolean;
}

export interface Tally {
  calls: number;
  /** How many of the calls were judged on today's files, index or branch, since those of the time are gone. */
  dependOnState: number;
  samples: Sample[];
}

export interface RuleTally extends Tally {
  rule: string;
  /** The strictest verdict that the rule gave. `save`: the call would have run once its work was saved for `undo`. `run`: the hook would have run the rule's check. */
  verdict: Finding["verdict"] | "save" | "run";
}

export interface Replay {
  calls: number;
  verdicts: Record<Verdict, number>;
  /** Most calls first. */
  rules: RuleTally[];
  /** Calls that pass with things as they are today, and might not have then. */
  unsurePasses: Tally;
  /** Recorded projects that were judged as if they were this one. */
  relocated: string[];
}

export const DEFAULT_SAMPLES = 5;
const MAX_RELOCATED = 20;

/** What the policy would have said of past calls. It runs and saves nothing, and keeps only counts and samples. */
export function replay(events: Iterable<PastEvent>, context: Project, maxSamples: number = DEFAULT_SAMPLES): Replay {
  const { root } = context.workspace;
  const judge = sessionJudge(context);
  const verdicts = { deny: 0, ask: 0, warn: 0, pass: 0 };
  const rules = new Map<string, RuleTally>();
  const unsurePasses = emptyTally();
  const relocated = new Set<string>();

  for (const event of events) {
    if (event.kind !== "call") continue;
    const { verdict, findings, saves, pending, calls: read, dependsOnState, actions, recordedRoot } = judge(event);
    if (recordedRoot !== root && relocated.size < MAX_RELOCATED) relocated.add(recordedRoot);
    const place = { branch: event.branch, time: event.time, transcript: event.transcript, line: event.line };
    verdicts[verdict]++;

    const count = (tally: Tally, subject: string, reason?: string): void =>
      add(tally, { subject, reason, ...place, calls: 1, dependsOnState }, maxSamples);
    const counted = new Set<string>();
    // A call that is stopped anyway saves nothing.
    for (const finding of [
      ...findings,
      ...(strictness(verdict) < strictness("ask") ? saves : []),
      ...(verdict === "deny" ? [] : pending),
    ]) {
      if (counted.has(finding.rule)) continue;
      counted.add(finding.rule);
      const given = saves.includes(finding) ? "save" : finding.gate ? "run" : finding.verdict;
      const tally = rules.get(finding.rule) ?? { rule: finding.rule, verdict: given, ...emptyTally() };
      if (ORDER.indexOf(given) < ORDER.indexOf(tally.verdict)) tally.verdict = given;
      rules.set(finding.rule, tally);
      const { command, path, reason } = loggedFinding(finding, root);
      const subject = describeCall(actions, read, root);
      count(tally, command ? withTool(subject, command) : (path ?? subject), reason);
    }
    if (counted.size === 0 && dependsOnState) count(unsurePasses, describeCall(actions, read, root));
  }
  return {
    calls: Object.values(verdicts).reduce((sum, each) => sum + each),
    verdicts,
    rules: [...rules.values()].sort((a, b) => b.calls - a.calls || a.rule.localeCompare(b.rule)),
    unsurePasses,
    relocated: [...relocated],
  };
}

const ORDER: RuleTally["verdict"][] = ["deny", "ask", "warn", "save", "run"];
const emptyTally = (): Tally => ({ calls: 0, dependOnState: 0, samples: [] });

function add(tally: Tally, sample: Sample, maxSamples: number): void {
  tally.calls++;
  if (sample.dependsOnState) tally.dependOnState++;
  const like = tally.samples.find(
    (each) => each.subject === sample.subject && each.dependsOnState === sample.dependsOnState,
  );
  if (like) like.calls++;
  else if (tally.samples.length < maxSamples) tally.samples.push(sample);
}
