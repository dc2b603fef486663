import path from "node:path";
import { type Dialect, type HookAnswer, type HookCall, jsonAnswer, plainSessionEvent } from "../protocol/dialect.ts";
import { Payload } from "../protocol/payload.ts";
import { actionsOf, agentDir } from "../protocol/tools.ts";
import { RENAMED_TOOLS, TOOLS } from "./tools.ts";

/** Copilot also runs the hooks in Claude's settings, and then uses Claude's names for events, fields and tools. */
const isBorrowed = (payload: Payload): boolean => payload.has("hook_event_name") || payload.has("tool_name");

/** The arguments are an object, that object as JSON text, or the bare text of a patch. */
function argumentsOf(payload: Payload): Payload {
  const key = isBorrowed(payload) ? "tool_input" : "toolArgs";
  const text = payload.hint(key);
  if (text === undefined) return payload.object(key);
  return text.trimStart().startsWith("{") ? Payload.parse(text, key) : new Payload({ patch: text }, key);
}

/** Exit 2 blocks too, but the model is not told why. */
export const decision = (verdict: string, reason: string): Record<string, string> => ({
  permissionDecision: verdict,
  permissionDecisionReason: reason,
});

const answer = (fields: object, hookEventName: string, { payload }: HookCall): HookAnswer =>
  jsonAnswer(isBorrowed(payload) ? { ...fields, hookSpecificOutput: { hookEventName, ...fields } } : fields);

export const dialect: Dialect = {
  events: {
    preToolUse: "before-tool",
    postToolUse: "after-tool",
    sessionStart: "session-start",
    agentStop: "stop",
    PreToolUse: "before-tool",
    PostToolUse: "after-tool",
    SessionStart: "session-start",
    Stop: "stop",
  },
  // `COPILOT_CLI` alone would not do: a Claude Code that Copilot starts inherits it.
  recognises: ({ payload, env }) =>
    payload.has("toolName") ||
    (!payload.has("transcript_path") &&
      !payload.has("tool_use_id") &&
      (payload.has("timestamp") || Boolean(env.COPILOT_CLI && payload.hint("tool_input", "path")))),
  eventName: (payload) => {
    if (payload.has("toolResult")) return "postToolUse";
    const isCall = payload.has("toolName") || payload.has("tool_name");
    return payload.optionalText("hook_event_name") ?? (isCall ? "preToolUse" : undefined);
  },
  startDir: (call) => path.resolve(call.cwd, call.env.COPILOT_PROJECT_DIR || agentDir(call)),
  session: (payload) => payload.hint("sessionId") ?? payload.hint("session_id"),
  toolCall: (call, done) => {
    const name = call.payload.text("toolName", "tool_name");
    const actions = actionsOf({ ...TOOLS, ...RENAMED_TOOLS }, name, () => argumentsOf(call.payload), call);
    const raisedAt = new Date(call.payload.get("timestamp") as number | string).getTime() || undefined;
    // It sends no original text, so a second look at an edit could only blame it for older changes.
    return { actions: done ? actions.filter(({ kind }) => kind === "run") : actions, raisedAt };
  },
  sessionEvent: plainSessionEvent,
  // Headless, it refuses the call by itself.
  canAsk: () => true,
  beforeTool: ({ verdict, text }, call) =>
    answer(verdict === "warn" ? { additionalContext: text } : decision(verdict, text), "PreToolUse", call),
  afterTool: ({ text }, call) => answer({ additionalContext: text }, "PostToolUse", call),
  sessionReply: ({ context, sendBack }) =>
    jsonAnswer({
      ...(context && { additionalContext: context }),
      ...(sendBack && { decision: "block", reason: sendBack }),
    }),
};
