import { analyze } from "../analysis/analyze.ts";
import { isReadOnly } from "../analysis/read-only.ts";
import type { Dialect, HookAnswer, HookCall, Objection } from "../clients/protocol/dialect.ts";
import type { Action } from "../core/action.ts";
import type { EventOf } from "../core/event.ts";
import type { Project } from "../core/project.ts";
import type { Decision, Finding } from "../core/verdict.ts";
import { decide } from "../engine/decide.ts";
import { combine, decisionOf } from "../engine/decision.ts";
import { explain } from "../engine/message.ts";
import { brokenPolicy } from "../engine/own-findings.ts";
import { noteAfterCall, noteBeforeCall } from "../features/gates/calls.ts";
import { noteGiven, withoutGiven } from "../features/gates/reminders.ts";
import { MASK_NOTE, maskOutput, notMasked } from "../features/masking/index.ts";
import { type BrokenProject, orFallback } from "../features/project.ts";
import { decideAfterWrite, noteBeforeWrite } from "../features/session/after-write.ts";
import { checkpointAfter, checkpointBefore } from "../features/undo/checkpoint.lazy.ts";
import { bestEffort } from "../lib/debug.ts";
import { recordEvent, recordMasking } from "../state/log/write.ts";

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

/** While the policy cannot be read, only reads and the client's own tools, such as its questions, are judged by rules. */
function decideOrRefuse(action: Action, project: Project | BrokenProject): Decision {
  const goesOn = action.kind === "read" || (action.kind === "tool" && !action.server);
  if ("error" in project && !goesOn) return decisionOf([brokenPolicy(action, project.error)]);
  return decide(action, orFallback(project));
}

/** The verdict on a call, with no side effect. */
export const judge = (actions: Action[], project: Project | BrokenProject, caller: Caller): Decision =>
  enforceable(combine(actions.map((action) => decideOrRefuse(action, project))), caller);

export const answerBefore = (decision: Decision, { dialect, call }: Caller): HookAnswer =>
  decision.verdict === "pass"
    ? (dialect.pass ?? {})
    : dialect.beforeTool({ verdict: decision.verdict, text: explain(decision) }, call);

export function beforeTool(
  event: EventOf<"before-tool">,
  judged: Decision,
  project: Project,
  caller: Caller,
): HookAnswer {
  let decision = enforceable(judged, caller);
  const needsCheckpoint = decision.verdict !== "deny" && !decision.readOnly;
  const saved = needsCheckpoint ? checkpointBefore(event, decision, project) : undefined;
  if (saved) decision = enforceable(saved.decision, caller);
  if (decision.verdict !== "deny") {
    noteBeforeWrite(event, decision, project);
    noteBeforeCall(event, decision, project);
  }
  if (!caller.dialect.warnsAfterwards) noteGiven(decision, event, project);
  recordEvent(project.workspace, event, decision);
  return saved?.notice ? answerWithNotice(saved.notice, caller) : answerBefore(decision, caller);
}

/** Lets a call run, with a word for the person. Where the client can show them none, the model is to pass it on. */
function answerWithNotice(notice: string, { dialect, call }: Caller): HookAnswer {
  const shown = dialect.sessionReply({ notice }, dialect.eventName(call.payload) ?? "");
  if (!dialect.pass && shown.stdout?.includes(JSON.stringify(notice))) return shown;
  return dialect.beforeTool({ verdict: "warn", text: `${notice}\nTell the user.` }, call);
}

export function afterTool(
  event: EventOf<"after-tool">,
  linted: Decision,
  loaded: Project | BrokenProject,
  caller: Caller,
): HookAnswer {
  const { dialect, call } = caller;
  const project = orFallback(loaded);
  const { workspace, policy } = project;
  const analyses = event.actions.map((action) => analyze(action, workspace, policy));
  if (!analyses.every(isReadOnly)) bestEffort(() => checkpointAfter(event, project));
  // The hook before the call has already reported a policy that cannot be read.
  const written = "error" in loaded ? linted : combine([decideAfterWrite(event, project), linted]);
  recordEvent(project.workspace, event, written);
  const held = dialect.warnsAfterwards ? judge(event.actions, loaded, caller).findings : [];
  const due = withoutGiven(
    decisionOf([...written.findings, ...held.filter(({ verdict }) => verdict === "warn")]),
    event,
    project,
  );
  const { findings } = due;
  noteGiven(due, event, project);
  noteAfterCall(event, project);

  const masked = maskOutput(event, project);
  if (masked) {
    const { verdict = "warn", text = "" } = objectionAfter(findings) ?? {};
    const answer = dialect.replaceOutput?.(masked.output, { verdict, text: `${MASK_NOTE}\n${text}`.trim() }, call);
    if (answer) {
      recordMasking(
        project.workspace,
        event,
        analyses.flatMap(({ calls }) => calls),
        masked.hidden,
      );
      return answer;
    }
    const warning = notMasked(masked.hidden);
    recordEvent(project.workspace, event, decisionOf([warning]));
    findings.push(warning);
  }
  const objection = objectionAfter(findings);
  return objection ? dialect.afterTool(objection, call) : {};
}

function objectionAfter(findings: Finding[]): Objection | undefined {
  const decision = decisionOf(findings);
  if (decision.verdict === "pass") return undefined;
  const next = {
    deny: "\nThe change is already on disk: undo or fix it.",
    ask: "\nThe change is already on disk: ask the user whether to keep it.",
    warn: "",
  }[decision.verdict];
  return { verdict: decision.verdict, text: explain(decision) + next };
}
