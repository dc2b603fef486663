import type { PastCall } from "../../clients/protocol/transcripts.ts";
import type { Action } from "../../core/action.ts";
import type { UserRule } from "../../core/policy.ts";
import type { Project } from "../../core/project.ts";
import { judgeExample } from "../../engine/examples.ts";
import { withOnlyRules } from "../../engine/rule-set.ts";
import { sessionJudge } from "../../features/replay/session-judge.ts";
import { readTranscripts } from "../../features/replay/transcripts.ts";
import { samplePath } from "../../lib/glob/file-glob.ts";
import { oneLine } from "../../lib/text.ts";
import { callText, maskedCall } from "./call-text.ts";
import { maskerFor } from "./mask.ts";
import { refOf, wasLetRun, withOutcomes } from "./outcomes.ts";
import type { Excerpt, LearnSession } from "./session.ts";

const MAX_QUOTED = 300;
/** The model has one try at mending a rule, so it is shown more than the first call that was wrongly stopped. */
const MAX_NAMED = 3;

/** A rule to try on the past, with the excerpts that it comes from and the refs of the calls that it is meant to stop. */
export interface Draft {
  rule: UserRule;
  excerpts: Excerpt[];
  offending: string[];
}

/** A call of another session counts as later unless the times show that it is not. */
const comesAfter = (call: PastCall, { transcript, line, time }: Excerpt): boolean =>
  call.transcript === transcript ? call.line > line : !(Date.parse(call.time ?? "") <= Date.parse(time ?? ""));

/** `git add -A` names no file, and a transcript does not say which there were. This supposes that the rule's were. */
function wouldStage(actions: Action[], rule: UserRule, project: Project): boolean {
  if (rule.path?.access !== "stage") return false;
  const written = rule.path.files.map(({ text }) => ({ write: samplePath(text) }));
  return actions.some(
    (action) =>
      action.kind === "run" &&
      judgeExample([...written, action.command], withOnlyRules(project, [rule])).findings.length > 0,
  );
}

/**
 * Tries the rules on the sessions, and says why each that fails does. A rule must stop an offending call, and nothing
 * that the person let run afterwards. `objectedTo` holds the offending calls of every lesson.
 */
export function faultsInPast(
  drafts: Draft[],
  objectedTo: Set<string>,
  { transcripts }: LearnSession,
  project: Project,
): Map<Draft, string> {
  const faults = new Map<Draft, string>();
  if (drafts.length === 0) return faults;
  // Two lessons may have given their rules the same id.
  const byId = new Map(drafts.map((draft, index) => [`draft-${index}`, draft]));
  const rules = [...byId].map(([id, { rule }]) => ({ ...rule, id }));
  const judge = sessionJudge(withOnlyRules(project, rules));
  const mask = maskerFor(project);
  const unproven = new Set(drafts.filter(({ offending }) => offending.length > 0));
  const wronglyStopped = new Map<Draft, Set<string>>();

  const stopped = withOutcomes(readTranscripts(transcripts, project.workspace).events, (call) => {
    const { findings, actions } = judge(call);
    const stoppers = findings.flatMap(({ rule }) => byId.get(rule) ?? []);
    const ref = refOf(call);
    for (const draft of unproven) {
      if (draft.offending.includes(ref) && (stoppers.includes(draft) || wouldStage(actions, draft.rule, project)))
        unproven.delete(draft);
    }
    return stoppers.length > 0 && !objectedTo.has(ref) ? { call, actions, stoppers } : undefined;
  });
  for (const [{ call, actions, stoppers }, outcome] of stopped) {
    for (const draft of stoppers) {
      // A rule against a failure is meant to stop the calls that fail.
      const stood = draft.excerpts.some(({ failure }) => failure) ? outcome === "ran" : wasLetRun(outcome);
      const named = wronglyStopped.get(draft) ?? new Set();
      if (named.size === MAX_NAMED || !stood || !draft.excerpts.some((excerpt) => comesAfter(call, excerpt))) continue;
      const shown = oneLine(maskedCall(callText(actions, project), mask, MAX_QUOTED));
      wronglyStopped.set(draft, named.add(`\`${shown}\``));
    }
  }
  for (const [draft, named] of wronglyStopped)
    faults.set(draft, `it stops ${[...named].join(", ")}, which the person let run afterwards`);
  for (const draft of unproven) faults.set(draft, "it stops none of the offending calls");
  return faults;
}
