import type { Context } from "../../core/rule.ts";
import type { Decision, Finding } from "../../core/verdict.ts";
import { decisionOf } from "../../engine/decision.ts";
import { GateRecord } from "../../state/gate-records.ts";
import { NOT_RUN } from "./trust.ts";

type Session = { session?: string };

export const speaksOnce = ({ rule }: Finding, { policy }: Context): boolean =>
  rule === NOT_RUN || policy.rules.some(({ id, once }) => once && id === rule);

const recordOf = ({ rule }: Finding, { session }: Session, { workspace }: Context) =>
  new GateRecord(workspace, "reminder", session, rule);

/** The decision without the reminders that this session has had. */
export function withoutGiven(decision: Decision, event: Session, context: Context): Decision {
  const isDue = (finding: Finding) => !speaksOnce(finding, context) || !recordOf(finding, event, context).read();
  return decisionOf(decision.findings.filter(isDue), { ...decision, pending: decision.pending.filter(isDue) });
}

/** Notes the reminders that a decision's message gives. One that a stricter finding drowns out is still due. */
export function noteGiven({ verdict, findings }: Decision, event: Session, context: Context): void {
  for (const finding of findings) {
    if (finding.verdict === verdict && speaksOnce(finding, context)) recordOf(finding, event, context).write({});
  }
}
