import path from "node:path";
import type { Action } from "../../core/action.ts";
import type { ToolResult } from "../../core/event.ts";
import { entryOf, isObject } from "../../lib/table.ts";
import { type Dialect, type HookCall, jsonAnswer, refusal } from "../protocol/dialect.ts";
import { contextAnswer } from "../protocol/hook-client.ts";
import { numberIn } from "../protocol/output.ts";
import type { Payload } from "../protocol/payload.ts";
import { actionBuilder, actionsOf, agentDir, withOriginal } from "../protocol/tools.ts";
import { TELLING_ARGUMENTS, TOOLS } from "./tools.ts";

/** Whether Claude Code itself started this hook. Whatever it runs inherits its variables, but not its payloads. */
const isLive = ({ payload, env }: HookCall): boolean =>
  payload.has("session_id") && payload.get("session_id") === env.CLAUDE_CODE_SESSION_ID;

function toolNameOf(payload: Payload): string {
  if (payload.has("tool_name")) return payload.text("tool_name");
  const input = payload.object("tool_input");
  return Object.entries(TELLING_ARGUMENTS).find(([key]) => input.has(key))?.[1] ?? payload.text("tool_name");
}

const planned = (call: HookCall): Action[] =>
  actionsOf(TOOLS, toolNameOf(call.payload), () => call.payload.object("tool_input"), call);

const hasFailed = (payload: Payload): boolean => payload.get("hook_event_name") === "PostToolUseFailure";

function resultOf(payload: Payload): ToolResult {
  if (hasFailed(payload)) {
    const error = payload.hint("error");
    return { output: error, exitCode: numberIn(/^Exit code (\d+)/, error) };
  }
  const output = payload.get("tool_response");
  if (!isObject(output) || !entryOf(TOOLS.shell, toolNameOf(payload))) return { output };
  if (output.backgroundTaskId || toolNameOf(payload) === "Monitor") return { output, background: true };
  // Status 1 of `grep`, `diff` or `test` is no failure to Claude Code, which then says what it means.
  return {
    output,
    exitCode: output.interrupted ? undefined : output.exitMeaning || output.returnCodeInterpretation ? 1 : 0,
  };
}

function finished(call: HookCall): Action[] {
  const { payload } = call;
  // A command that failed may still have written; a file tool that failed has not.
  if (hasFailed(payload)) return planned(call).filter(({ kind }) => kind !== "change");

  // Once a file is written its path is enough, since the file itself can be read.
  const file = /^(Write|Edit)$/.test(toolNameOf(payload)) ? payload.hint("tool_input", "file_path") : undefined;
  const hasText = (payload.hint("tool_input", "content") ?? payload.hint("tool_input", "new_string")) !== undefined;
  const actions = file && !hasText ? [actionBuilder(call).change(file, { kind: "done" })] : planned(call);

  const response = (key: string): string | undefined => payload.hint("tool_response", key);
  const original = response("originalFile") ?? response("original_file") ?? response("originalFileContents");
  return withOriginal(actions, original ?? (response("type") === "create" ? "" : undefined), response("updated_file"));
}

/** Where Claude Code goes beyond the shared protocol. */
export const dialect: Partial<Dialect> = {
  recognises: (call) => call.payload.has("prompt_id") || isLive(call),

  toolCall: (call, done) => ({
    actions: done ? finished(call) : planned(call),
    callId: call.payload.hint("tool_use_id"),
    ...(done && { result: resultOf(call.payload) }),
  }),

  // It ignores a new output for a call that failed.
  replaceOutput: (updatedToolOutput, objection, { payload }) =>
    hasFailed(payload)
      ? undefined
      : jsonAnswer({
          hookSpecificOutput: { hookEventName: "PostToolUse", updatedToolOutput, additionalContext: objection?.text },
        }),

  sessionEvent: (kind, call) => {
    const { payload } = call;
    if (kind === "session-start") return { kind, source: payload.hint("source") };
    if (kind === "stop") {
      const tasks = payload.get("background_tasks");
      const window = payload.get("context_window");
      const size = isObject(window) ? window.context_window_size : undefined;
      return {
        kind,
        transcript: payload.hint("transcript_path"),
        busy: Array.isArray(tasks) && tasks.length > 0,
        contextWindow: typeof size === "number" && size > 0 ? size : undefined,
      };
    }
    const file = path.resolve(agentDir(call), payload.text("file_path"));
    return { kind, file, reason: payload.hint("load_reason") ?? "unknown" };
  },

  canAsk: (call) => {
    const { CLAUDE_CODE_ENTRYPOINT, CLAUDE_CODE_SESSION_ATTENDED } = call.env;
    const headless = isLive(call) && CLAUDE_CODE_ENTRYPOINT === "sdk-cli" && CLAUDE_CODE_SESSION_ATTENDED === "0";
    return !headless && call.payload.get("permission_mode") !== "dontAsk";
  },

  beforeTool: ({ verdict, text }, call) => {
    if (verdict === "warn") return contextAnswer("PreToolUse", text);
    const json = jsonAnswer({
      hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: verdict, permissionDecisionReason: text },
    });
    if (verdict === "ask") return json;
    // Given exit 2 alone, Claude Code shows the model the hook's whole command ahead of the reason.
    return { ...(isLive(call) && json), ...refusal(text) };
  },
};
