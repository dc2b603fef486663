import path from "node:path";
import type { ReadCounts, Transcript } from "../../clients/protocol/transcripts.ts";
import type { UserRule } from "../../core/policy.ts";
import type { Project } from "../../core/project.ts";
import { isStop } from "../../core/verdict.ts";
import { withMoreRules } from "../../engine/rule-set.ts";
import { sessionJudge } from "../../features/replay/session-judge.ts";
import { type ReadingOptions, readTranscripts } from "../../features/replay/transcripts.ts";
import { unique } from "../../lib/list.ts";
import { readLog } from "../../state/log/read.ts";
import { type Habit, Habits, noteRun } from "./habits.ts";
import { refOf, wasLetRun, withOutcomes } from "./outcomes.ts";
import { StopCounts } from "./stops.ts";

/** What one reading of the transcripts and of Guard's log shows. */
export interface Survey extends ReadCounts {
  sessions: number;
  calls: number;
  habits: Habit[];
  stops: StopCounts;
}

export interface Corrections {
  /** The new rules, by their proposals' keys. */
  rules: Map<string, UserRule>;
  /** The refs of the calls that the person objected to in words. */
  offending: Set<string>;
}

const keysOf = (habits: (Habit | undefined)[]): string[] => habits.map((habit) => habit?.key ?? "");
const distinct = (habits: (Habit | undefined)[]): Habit[] => unique(habits.flatMap((habit) => habit ?? []));

/** Finds the habits, and counts the stops under today's policy and under the new rules. */
export function survey(
  files: Transcript[],
  corrections: Corrections,
  project: Project,
  reading: ReadingOptions,
): Survey {
  const { policy, workspace } = project;
  const drafts = [...corrections.rules.values()];
  const keyOfDraft = new Map([...corrections.rules].map(([key, { id }]) => [id, key]));
  const judge = sessionJudge(withMoreRules(project, drafts));
  const [habits, stops, sessions] = [new Habits(project), new StopCounts(), new Set<string>()];
  let calls = 0;

  const { events, counts } = readTranscripts(files, workspace, reading);
  const stopped = withOutcomes(events, (call) => {
    calls++;
    sessions.add(call.session);
    const findings = judge(call).findings.filter(isStop);
    const behind = habits.behind(findings.filter(({ rule }) => !keyOfDraft.has(rule)));
    stops.add(
      keysOf(behind),
      findings.flatMap(({ rule }) => keyOfDraft.get(rule) ?? []),
      call.time,
    );
    const place = `${path.basename(call.transcript)}:${call.line}`;
    return behind.some(Boolean) ? { behind, place, session: call.session, ref: refOf(call) } : undefined;
  });
  for (const [{ behind, place, session, ref }, outcome] of stopped) {
    const refused = outcome === "refused" || corrections.offending.has(ref);
    if (refused || wasLetRun(outcome)) for (const habit of distinct(behind)) noteRun(habit, !refused, session, place);
  }

  // The log adds the sessions whose transcripts are gone, or of a client whose transcripts are not read.
  const logged = readLog(workspace).filter(
    ({ event, session }) => event === "before-tool" && !sessions.has(session ?? ""),
  );
  for (const { id, session = "", time, findings, ran } of logged) {
    calls++;
    sessions.add(session);
    const stillStop = findings.filter(isStop).filter((finding) => {
      const absolute = finding.path && path.resolve(workspace.root, finding.path);
      const today = project.rules.adjust({ ...finding, instead: "", path: absolute }, workspace);
      return today && isStop(today) && !policy.disabled.includes(finding.rule);
    });
    const behind = habits.behind(stillStop);
    stops.add(keysOf(behind), [], time);
    if (ran !== undefined) for (const habit of distinct(behind)) noteRun(habit, ran, session, `log ${id}`);
  }
  return { ...counts, sessions: sessions.size, calls, habits: habits.settled(), stops };
}
