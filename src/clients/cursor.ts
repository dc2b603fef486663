import path from "node:path";
import type { Action } from "../core/action.ts";
import type { InstallTarget } from "../core/client-settings.ts";
import type { ToolResult } from "../core/event.ts";
import { HOOK_TIMEOUT_SECONDS } from "../core/gate-limits.ts";
import { bestEffort } from "../lib/debug.ts";
import { isObject } from "../lib/table.ts";
import { isWithin } from "../workspace/paths.ts";
import type { Client } from "./client.ts";
import { type Dialect, type HookCall, jsonAnswer, plainSessionEvent } from "./protocol/dialect.ts";
import { hookCommand } from "./protocol/hook-command.ts";
import { patchActions } from "./protocol/patch.ts";
import type { Payload } from "./protocol/payload.ts";
import { defineSettings, inBothScopes, installedFiles } from "./protocol/settings.ts";
import type { Setup } from "./protocol/setup.ts";
import { actionsOf, matchedLines, showsNoLines, systemShellTool, type Tool, type Tools } from "./protocol/tools.ts";

// Cursor cannot be run against a scripted model. All of this follows its documentation and payloads that its users
// have published, so each argument is read under every name that those give it.

const fileOf = (input: Payload): string => input.text("file_path", "path", "target_file");

const edit: Tool = (input, make) => {
  if (input.has("content") || input.has("contents"))
    return [make.write(fileOf(input), input.text("content", "contents"))];
  const replacements = (input.has("edits") ? input.objects("edits") : [input]).map((each) => ({
    from: each.text("old_string"),
    to: each.text("new_string"),
    all: each.get("replace_all") === true,
  }));
  return [make.replace(fileOf(input), ...replacements)];
};

const TOOLS: Tools = {
  shell: { Shell: systemShellTool("powershell", "working_directory", "cwd") },
  file: {
    Read: (input, make) => [make.read(fileOf(input))],
    Grep: (input, make) =>
      showsNoLines(input)
        ? []
        : make.search(input.optionalText("file_path", "path"), input.optionalTexts("glob"), matchedLines(input)),
    Write: edit,
    Edit: edit,
    StrReplace: edit,
    ApplyPatch: (input, make) => patchActions(input.text("patch", "input"), make),
    Delete: (input, make) => [make.change(fileOf(input), { kind: "delete" })],
  },
  // Only `beforeMCPExecution` can name the server.
  mcp: (name, payload) =>
    name.startsWith("MCP:") || payload.get("hook_event_name") === "beforeMCPExecution"
      ? { server: payload.hint("mcp_server_name") ?? "mcp", name: name.replace(/^MCP:/, "") }
      : undefined,
};

/** The open folder that the call is about. On Windows, a root may be spelled `/c:/project`. */
function rootOf({ payload, env, cwd }: HookCall): string {
  const roots = payload.optionalTexts("workspace_roots").map((root) => root.replace(/^\/(?=[a-z]:)/i, ""));
  const file = payload.hint("tool_input", "file_path") ?? payload.hint("file_path");
  const places = [payload.hint("cwd"), file, cwd].flatMap((place) => place || []);
  const [holder] = places.flatMap((place) => roots.filter((root) => isWithin(path.resolve(cwd, place), root)));
  return path.resolve(cwd, holder ?? roots[0] ?? (env.CURSOR_PROJECT_DIR || payload.hint("cwd") || "."));
}

function actionsIn(hookCall: HookCall): Action[] {
  // A user's hook runs in ~/.cursor, and the payload's `cwd` may be empty.
  const call = { ...hookCall, cwd: rootOf(hookCall) };
  const { payload } = call;
  if (payload.has("tool_name"))
    return actionsOf(TOOLS, payload.text("tool_name"), () => payload.toolArguments("tool_input"), call);
  // The events for one kind of call hold its arguments themselves.
  return actionsOf(TOOLS, payload.has("file_path") ? "Read" : "Shell", () => payload, call);
}

function resultOf(payload: Payload): ToolResult {
  const text = payload.hint("tool_output");
  const output = bestEffort(() => JSON.parse(text ?? "null")) ?? text ?? payload.get("error_message");
  return { output, exitCode: isObject(output) && typeof output.exitCode === "number" ? output.exitCode : undefined };
}

const denial = (text: string): Record<string, string> => ({
  permission: "deny",
  user_message: text,
  agent_message: text,
});

const ALLOW = jsonAnswer({ permission: "allow" });

/** Those that `init` installs. */
const EVENTS: Dialect["events"] = {
  preToolUse: "before-tool",
  beforeMCPExecution: "before-tool",
  postToolUse: "after-tool",
  sessionStart: "session-start",
  beforeSubmitPrompt: "turn-start",
  stop: "stop",
};

const dialect: Dialect = {
  // A hook in Claude's settings is sent these same events, under the same names.
  events: { ...EVENTS, beforeShellExecution: "before-tool", beforeReadFile: "before-tool" },
  recognises: ({ payload }) =>
    ["cursor_version", "workspace_roots", "conversation_id"].some((key) => payload.has(key)) ||
    /^before(?:ShellExecution|MCPExecution|ReadFile)$/.test(payload.hint("hook_event_name") ?? ""),
  eventName: (payload) =>
    payload.optionalText("hook_event_name")?.replace(/^./, (first) => first.toLowerCase()) ??
    (payload.has("tool_output") ? "postToolUse" : "preToolUse"),
  startDir: rootOf,
  session: (payload) => payload.hint("conversation_id") ?? payload.hint("session_id"),
  toolCall: (call, done) => ({
    actions: actionsIn(call),
    callId: call.payload.hint("tool_use_id"),
    ...(done && { result: resultOf(call.payload) }),
  }),
  // A turn that the person broke off, or that failed, is not sent back to work.
  sessionEvent: (kind, call) =>
    kind === "stop"
      ? { kind, busy: /^(?:aborted|error)$/.test(call.payload.hint("status") ?? "") }
      : plainSessionEvent(kind, call),
  // `preToolUse` accepts an ask, and runs the call.
  canAsk: () => false,
  warnsAfterwards: true,
  // It takes a hook that prints nothing for one that failed.
  pass: ALLOW,
  beforeTool: ({ verdict, text }) => (verdict === "warn" ? ALLOW : jsonAnswer(denial(text))),
  afterTool: ({ text }) => jsonAnswer({ additional_context: text }),
  replaceOutput: (output, objection, { payload }) =>
    payload.hint("tool_name")?.startsWith("MCP:")
      ? jsonAnswer({ updated_mcp_tool_output: output, additional_context: objection?.text })
      : undefined,
  sessionReply: ({ context, sendBack }) => jsonAnswer({ additional_context: context, followup_message: sendBack }),
};

const settings = defineSettings({
  programs: ["cursor-agent"],
  files: ({ root, home }) =>
    inBothScopes({ project: path.join(root, ".cursor"), user: path.join(home, ".cursor") }, "hooks.json", {
      install: "merged",
    }),
});

const commandFor = (target: InstallTarget, event: string): string =>
  hookCommand(target, { args: `${event} --agent cursor`, blocks: EVENTS[event] === "before-tool", refusal: denial });

const setup: Setup = {
  signs: [".cursor", ".cursorrules"],
  files: (target) =>
    installedFiles(settings, target).map((file) => ({
      ...file,
      kind: "settings",
      required: { version: 1 },
      hooks: Object.entries(EVENTS).map(([event, kind]) => ({
        at: ["hooks", event],
        entry: {
          command: commandFor(target, event),
          timeout: HOOK_TIMEOUT_SECONDS,
          ...(kind === "before-tool" && { failClosed: true }),
        },
      })),
    })),
  steps: ({ scope }) => [
    `${scope === "project" ? "Trust the workspace" : "Restart Cursor"}. Guard has not been tested in the real Cursor, so check that \`rulesmith doctor\` then shows the hook as fired.`,
  ],
  probe: (target, { command, session }) => ({
    command: commandFor(target, "preToolUse"),
    input: JSON.stringify({
      hook_event_name: "preToolUse",
      conversation_id: session,
      workspace_roots: [target.root],
      tool_name: "Shell",
      tool_input: { command },
    }),
  }),
  refuses: ({ status, stdout }) => status !== 0 || stdout.trim() !== ALLOW.stdout?.trim(),
};

export const cursor: Client = {
  name: "cursor",
  title: "Cursor",
  dialect,
  settings,
  setup,
  skillsFolder: ".cursor/skills",
  repeatsHooks: true,
};
