import type { Answer, Dialect, HookCall } from "../agents/dialect.ts";
import { decideAfterWrite, noteBeforeWrite } from "../guard/after-write.ts";
import { decide } from "../guard/decide.ts";
import { combine, decisionOf } from "../guard/decision.ts";
import { recordEvent } from "../guard/log/write.ts";
import { explain } from "../guard/message.ts";
import { saveForUndo } from "../guard/undo/save.ts";
import type { Action } from "../model/action.ts";
import type { EventOf } from "../model/event.ts";
import type { Context } from "../model/rule.ts";
import type { Decision, Finding } from "../model/verdict.ts";

export interface Caller {
  dialect: Dialect;
  call: HookCall;
}

const NOBODY_TO_ASK =
  "This needs the user's approval, and this session cannot ask for it. Tell the user: they can do it themselves, or record an exception with `rulesmith allow`.";

/** The decision as this caller can carry it out: where no person would be asked, a question is a denial. */
function enforceable(decision: Decision, { dialect, call }: Caller): Decision {
  if (decision.verdict !== "ask" || dialect.canAsk(call)) return decision;
  const denied = (finding: Finding): Finding =>
    finding.verdict === "ask"
      ? { ...finding, verdict: "deny", instead: `${finding.instead}\n${NOBODY_TO_ASK}`.trim() }
      : finding;
  return decisionOf(decision.findings.map(denied), decision);
}

/** The verdict on a call, with no side effect. */
export const judge = (actions: Action[], { policy, repo }: Context, caller: Caller): Decision =>
  enforceable(combine(actions.map((action) => decide(action, policy, repo))), caller);

export const answerBefore = (decision: Decision, { dialect, call }: Caller): Answer =>
  decision.verdict === "pass" ? {} : dialect.beforeTool({ verdict: decision.verdict, text: explain(decision) }, call);

export function beforeTool(event: EventOf<"before-tool">, context: Context, caller: Caller): Answer {
  let decision = judge(event.actions, context, caller);
  if (decision.verdict !== "deny") decision = enforceable(saveForUndo(decision, context), caller);
  if (decision.verdict !== "deny") noteBeforeWrite(event, decision, context);
  recordEvent(context.repo, event, decision);
  return answerBefore(decision, caller);
}

export function afterTool(event: EventOf<"after-tool">, context: Context, caller: Caller): Answer {
  const { dialect, call } = caller;
  const written = decideAfterWrite(event, context);
  recordEvent(context.repo, event, written);
  const held = dialect.warnsAfterwards ? judge(event.actions, context, caller).findings : [];
  const decision = decisionOf([...written.findings, ...held.filter(({ verdict }) => verdict === "warn")]);
  if (decision.verdict === "pass") return {};
  const next = {
    deny: "\nThe change is already on disk: undo or mend it.",
    ask: "\nThe change is already on disk: ask the user whether to keep it.",
    warn: "",
  }[decision.verdict];
  return dialect.afterTool({ verdict: decision.verdict, text: explain(decision) + next }, call);
}
