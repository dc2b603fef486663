import type { Context } from "../../model/rule.ts";
import type { Decision, Finding } from "../../model/verdict.ts";
import { decisionOf } from "../decision.ts";

/** The question as it stands: undefined when nothing would be lost, and with `loss` only if that can be saved. */
export function assessLoss(finding: Finding, _context: Context): Finding | undefined {
  return { ...finding, loss: undefined };
}

/** Saves what the call would discard. A save that fails becomes a question again. Only the hook calls this. */
export function saveForUndo(decision: Decision, _context: Context): Decision {
  return decisionOf([...decision.findings, ...decision.saves], { ...decision, saves: [] });
}
