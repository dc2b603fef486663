import type { HookAnswer, HookCall } from "../clients/protocol/dialect.ts";
import { Payload } from "../clients/protocol/payload.ts";
import type { EventOf, HookEvent } from "../core/event.ts";
import type { Decision } from "../core/verdict.ts";
import { runGates } from "../features/gates/run.lazy.ts";
import { loadProject, orFallback } from "../features/project.ts";
import { checkpointBeforeGates } from "../features/undo/checkpoint.lazy.ts";
import { bestEffort, debug } from "../lib/debug.ts";
import { entryOf } from "../lib/table.ts";
import { recordFault } from "../state/log/write.ts";
import { openWorkspace } from "../workspace/open.ts";
import { explainFault } from "./faults.ts";
import type { Invocation } from "./invocation.ts";
import { judgeEvent } from "./judge-event.ts";
import { callerOf, checkArguments, identifyEvent, readEvent } from "./read-event.ts";
import { sayingOnce } from "./say-once.ts";
import { replyToSession } from "./session-events.lazy.ts";
import { afterTool, beforeTool } from "./tool-events.ts";

/** The answer to one hook call. It never throws: a fault has an answer too. Undefined only under `quickOnly`. */
export async function respond(invocation: Invocation): Promise<HookAnswer | undefined> {
  const { args, hook, input, deadline, env, cwd } = invocation;
  const call: HookCall = { payload: new Payload({}), env, cwd };
  let kind: HookEvent["kind"] | undefined;
  try {
    const text = input();
    // People try the session hook by hand with no payload, and it needs none.
    const isStart = entryOf(callerOf(args, call).dialect.events, args.eventName ?? "") === "session-start";
    if (text.trim() || !isStart) call.payload = Payload.parse(text);
    const agent = callerOf(args, call);
    const identity = identifyEvent(agent, args, call);
    kind = identity.kind;
    if (!kind) return {};
    if (invocation.quickOnly && kind !== "before-tool" && kind !== "after-tool") return undefined;
    checkArguments(args);
    const event = { ...readEvent(agent, kind, call), hook };
    if ("actions" in event && event.actions.length === 0) return (kind === "before-tool" && agent.dialect.pass) || {};

    const project = loadProject(event.startDir, { env });
    const { dialect } = agent;
    const caller = { dialect, call };
    function answer(decision: Decision): HookAnswer {
      if (!("actions" in event)) {
        const reply = replyToSession(event, decision, project);
        return reply ? dialect.sessionReply(reply, identity.name) : {};
      }
      const once = { call, dialect: sayingOnce(dialect, event, project.workspace) };
      return event.kind === "before-tool"
        ? beforeTool(event as EventOf<"before-tool">, decision, orFallback(project), once)
        : afterTool(event as EventOf<"after-tool">, decision, project, once);
    }

    // Each run under the deadline starts a thread, so a call with no gate is judged and answered in one.
    const outcome = deadline.run(() => {
      const decision = judgeEvent(event, project, caller, agent);
      return decision.pending.length > 0 ? decision : answer(decision);
    });
    if (!("pending" in outcome)) return outcome;
    if (invocation.quickOnly) return undefined;
    if (event.kind !== "after-tool") deadline.run(() => checkpointBeforeGates(event, orFallback(project)));
    const gated = await deadline.pausedFor(() => runGates(outcome, orFallback(project)));
    return deadline.run(() => answer(gated));
  } catch (error) {
    debug(error);
    return answerFault(error, invocation, call, kind);
  }
}

/** A tool call that cannot be judged is stopped, and so is a call of unknown kind. A session is never broken. */
function answerFault(
  error: unknown,
  { args, hook }: Invocation,
  call: HookCall,
  known?: HookEvent["kind"],
): HookAnswer {
  const agent = callerOf(args, call);
  const { dialect } = agent;
  const kind = known ?? entryOf(dialect.events, args.eventName ?? "") ?? "before-tool";
  bestEffort(() => {
    const workspace = openWorkspace(dialect.startDir(call), { env: call.env });
    recordFault(workspace, { agent: agent.name, kind, hook, session: dialect.session(call.payload) }, error);
  });
  if (kind === "before-tool") return dialect.beforeTool({ verdict: "deny", text: explainFault(error, false) }, call);
  if (kind === "after-tool") return dialect.afterTool({ verdict: "deny", text: explainFault(error, true) }, call);
  return {};
}
