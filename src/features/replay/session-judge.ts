import type { PastCall } from "../../clients/protocol/transcripts.ts";
import type { Action } from "../../core/action.ts";
import type { Project } from "../../core/project.ts";
import { decisionOf } from "../../engine/decision.ts";
import { ImaginedHistory, looksBack } from "../../engine/imagined-history.ts";
import { speaksOnce } from "../gates/reminders.ts";
import { type PastDecision, pastJudge } from "./judge.ts";
import { relocator } from "./relocate.ts";

export interface JudgedCall extends PastDecision {
  /** The call as if it had been made in this project. */
  actions: Action[];
  /** The project's folder as it was recorded. */
  recordedRoot: string;
}

/** Judges past calls in their order, each after the earlier calls of its transcript. */
export function sessionJudge(project: Project): (call: PastCall) => JudgedCall {
  const judge = pastJudge(project);
  const relocationOf = relocator(project.workspace);
  const needsHistory = project.policy.rules.some(looksBack);
  let past: { transcript: string; history: ImaginedHistory; reminded: Set<string> } | undefined;

  return ({ actions: recorded, startDir, transcript, branch }) => {
    const moved = relocationOf(startDir);
    const actions = recorded.map(moved.action);
    if (past?.transcript !== transcript)
      past = { transcript, history: new ImaginedHistory(project), reminded: new Set() };
    const { history, reminded } = past;
    const judged = judge(actions, branch, history);
    const { verdict, findings } = decisionOf(judged.findings.filter(({ rule }) => !reminded.has(rule)));
    for (const finding of findings) if (speaksOnce(finding, project)) reminded.add(finding.rule);
    if (needsHistory) for (const action of actions) history.add(action);
    return { ...judged, verdict, findings, actions, recordedRoot: moved.from };
  };
}
