import type { Client } from "../clients/client.ts";
import type { EventOf, HookEvent } from "../core/event.ts";
import type { Project } from "../core/project.ts";
import type { Decision, Finding } from "../core/verdict.ts";
import { decisionOf } from "../engine/decision.ts";
import { decideLinting, runThroughAdvice } from "../features/gates/calls.ts";
import { withoutGiven } from "../features/gates/reminders.ts";
import { withoutUntrusted } from "../features/gates/trust.ts";
import { type BrokenProject, orFallback } from "../features/project.ts";
import { gateName, gatesOf } from "../policy/user-rules/unless.ts";
import { judgeSession } from "./session-events.lazy.ts";
import { type Caller, judge } from "./tool-events.ts";

/** Tells the agent how a check can count, in a client that cannot show the hook whether it passed. */
function withWayToPass(finding: Finding, { policy, workspace }: Project): Finding {
  const rule = policy.rules.find(({ id }) => id === finding.rule);
  const gate = rule && gatesOf(rule, workspace.root).find(({ kind }) => kind === "passed");
  return gate
    ? { ...finding, instead: `${finding.instead}\n${runThroughAdvice(gateName(gate), workspace)}.` }
    : finding;
}

function decideEvent(event: EventOf<HookEvent["kind"]>, loaded: Project | BrokenProject, caller: Caller): Decision {
  if (!("actions" in event)) return judgeSession(event, orFallback(loaded));
  if (event.kind === "after-tool") return "error" in loaded ? decisionOf([]) : decideLinting(event, loaded);
  const decision = judge(event.actions, loaded, caller);
  // A linter waits for the file to be written, and a call that is refused anyway runs no gate.
  const pending = decision.pending.filter(({ gate }) => gate?.kind === "run" && decision.verdict !== "deny");
  return { ...decision, pending };
}

/** The decision on any event, with the gates that must be run for it in `pending`. Nothing is run, logged or saved. */
export function judgeEvent(
  event: EventOf<HookEvent["kind"]>,
  loaded: Project | BrokenProject,
  caller: Caller,
  { hidesExitStatus }: Client,
): Decision {
  const project = orFallback(loaded);
  const decision = withoutGiven(withoutUntrusted(decideEvent(event, loaded, caller), project), event, project);
  if (!hidesExitStatus) return decision;
  return { ...decision, findings: decision.findings.map((finding) => withWayToPass(finding, project)) };
}
