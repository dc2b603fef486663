import path from "node:path";
import type { InstallTarget } from "../core/client-settings.ts";
import type { ToolResult } from "../core/event.ts";
import { HOOK_TIMEOUT_SECONDS } from "../core/gate-limits.ts";
import { entryOf } from "../lib/table.ts";
import type { Client } from "./client.ts";
import { type Dialect, type HookAnswer, type HookCall, jsonAnswer, plainSessionEvent } from "./protocol/dialect.ts";
import { type HookOptions, hookCommand, posixCommand } from "./protocol/hook-command.ts";
import { numberIn } from "./protocol/output.ts";
import { patchActions } from "./protocol/patch.ts";
import type { Payload } from "./protocol/payload.ts";
import { defineSettings, inBothScopes, installedFiles, TRUE } from "./protocol/settings.ts";
import type { Setup } from "./protocol/setup.ts";
import {
  actionsOf,
  agentDir,
  matchedLines,
  shellTool,
  showsNoLines,
  splitName,
  type Tool,
  type Tools,
} from "./protocol/tools.ts";
import { powerShellCommand } from "./protocol/windows-hook.ts";

const bash = shellTool("bash");
const powershell = shellTool("powershell");
const view: Tool = (input, make) => [make.read(input.text("path"))];
const create: Tool = (input, make) => [make.write(input.text("path"), input.text("file_text"))];
const applyPatch: Tool = (input, make) => patchActions(input.text("patch", "input"), make);

const edit: Tool = (input, make) => {
  // Under Claude's names a patch is an Edit too.
  if (input.has("patch") || input.has("input")) return applyPatch(input, make);
  return [make.replace(input.text("path"), { from: input.text("old_str"), to: input.optionalText("new_str") ?? "" })];
};

const grep: Tool = (input, make) => {
  if (showsNoLines(input)) return [];
  const folders = input.optionalTexts("paths", "path");
  return (folders.length > 0 ? folders : ["."]).flatMap((folder) =>
    make.search(folder, input.optionalTexts("glob"), matchedLines(input)),
  );
};

/** Which of these a session has depends on its model. For hooks in Claude's settings, it gives them Claude's names. */
const TOOLS: Tools = {
  shell: { bash, powershell, Bash: bash, PowerShell: powershell },
  file: {
    view,
    create,
    edit,
    apply_patch: applyPatch,
    grep,
    rg: grep,
    Read: view,
    Write: create,
    Edit: edit,
    Grep: grep,
  },
  // `SERVER-TOOL`, and either may hold hyphens. Most tools' names hold underscores instead.
  mcp: (name) => splitName(/^([^_]+)-([^-_]+_.+)$/, name) ?? splitName(/^([^-]+)-(.+)$/, name),
};

/** Copilot also runs the hooks in Claude's settings, and then uses Claude's names for events, fields and tools. */
const isBorrowed = (payload: Payload): boolean => payload.has("hook_event_name") || payload.has("tool_name");

const argumentsOf = (payload: Payload): Payload =>
  payload.toolArguments(isBorrowed(payload) ? "tool_input" : "toolArgs");

function resultOf(payload: Payload): ToolResult {
  const output = payload.hint("toolResult", "textResultForLlm") ?? payload.hint("tool_result", "text_result_for_llm");
  if (!entryOf(TOOLS.shell, payload.text("toolName", "tool_name"))) return { output };
  const lastLine = output?.trimEnd().split("\n").at(-1) ?? "";
  const exitCode = numberIn(/^<.*exit code (-?\d+)>$/, lastLine);
  return exitCode === undefined && /^<.*\b(?:running|started|background)\b/.test(lastLine)
    ? { output, background: true }
    : { output, exitCode };
}

/** Exit 2 blocks too, but the model is not told why. */
const decision = (verdict: string, reason: string): Record<string, string> => ({
  permissionDecision: verdict,
  permissionDecisionReason: reason,
});

const answer = (fields: object, hookEventName: string, { payload }: HookCall): HookAnswer =>
  jsonAnswer(isBorrowed(payload) ? { ...fields, hookSpecificOutput: { hookEventName, ...fields } } : fields);

const dialect: Dialect = {
  events: {
    preToolUse: "before-tool",
    postToolUse: "after-tool",
    sessionStart: "session-start",
    userPromptSubmitted: "turn-start",
    agentStop: "stop",
    PreToolUse: "before-tool",
    PostToolUse: "after-tool",
    SessionStart: "session-start",
    UserPromptSubmit: "turn-start",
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
    const actions = actionsOf(TOOLS, name, () => argumentsOf(call.payload), call);
    const raisedAt = new Date(call.payload.get("timestamp") as number | string).getTime() || undefined;
    return { actions, raisedAt, ...(done && { result: resultOf(call.payload) }) };
  },
  sessionEvent: plainSessionEvent,
  // Headless, it refuses the call by itself.
  canAsk: () => true,
  beforeTool: ({ verdict, text }, call) =>
    answer(verdict === "warn" ? { additionalContext: text } : decision(verdict, text), "PreToolUse", call),
  afterTool: ({ text }, call) => answer({ additionalContext: text }, "PostToolUse", call),
  replaceOutput: (textResultForLlm, objection, call) =>
    answer(
      { modifiedResult: { resultType: "success", textResultForLlm }, additionalContext: objection?.text },
      "PostToolUse",
      call,
    ),
  sessionReply: ({ context, sendBack }) =>
    jsonAnswer({
      ...(context && { additionalContext: context }),
      ...(sendBack && { decision: "block", reason: sendBack }),
    }),
};

const settings = defineSettings({
  programs: ["copilot"],
  files({ root, home, env }) {
    const user = env.COPILOT_HOME || path.join(home, ".copilot");
    // Claude's settings switch off Copilot's own hooks too.
    const inProject = [".github/copilot", ".claude"].flatMap((folder) =>
      ["settings.json", "settings.local.json"].map((name) => path.join(root, folder, name)),
    );
    return [
      ...inBothScopes({ project: path.join(root, ".github"), user }, "hooks/rulesmith.json", { install: "whole" }),
      ...inProject.map((file) => ({ path: file, scope: "project" as const, comments: true })),
      { path: path.join(user, "settings.json"), scope: "user", comments: true },
    ];
  },
  switches: [{ key: "disableAllHooks", value: TRUE, certainIn: ["project"] }],
});

const optionsFor = (event: string): HookOptions => ({
  args: `${event} --agent copilot`,
  blocks: event === "preToolUse",
  refusal: (reason) => decision("deny", reason),
});

function hooksText(target: InstallTarget): string {
  const entry = (event: string) => [
    {
      type: "command",
      bash: posixCommand(target, optionsFor(event)),
      powershell: powerShellCommand(target, optionsFor(event)),
      timeoutSec: HOOK_TIMEOUT_SECONDS,
    },
  ];
  const hooks = {
    preToolUse: entry("preToolUse"),
    postToolUse: entry("postToolUse"),
    sessionStart: entry("sessionStart"),
    userPromptSubmitted: entry("userPromptSubmitted"),
    agentStop: entry("agentStop"),
  };
  return `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
}

const setup: Setup = {
  signs: [".github/hooks", ".github/copilot"],
  files: (target) =>
    installedFiles(settings, target).map((file) => ({ kind: "own", path: file.path, text: hooksText(target) })),
  steps: ({ scope }) =>
    scope === "project"
      ? [
          "Start `copilot` at the project's root and trust the folder for good, or pass `--trust-folder` there. Until then it silently skips the hooks.",
        ]
      : [],
  probe: (target, { command, session }) => ({
    command: hookCommand(target, optionsFor("preToolUse")),
    env: { COPILOT_PROJECT_DIR: target.root },
    input: JSON.stringify({ sessionId: session, cwd: target.root, toolName: "bash", toolArgs: { command } }),
  }),
  refuses: ({ status, stdout }) => status !== 0 || stdout.startsWith('{"permissionDecision":"deny"'),
};

export const copilot: Client = {
  name: "copilot",
  title: "Copilot CLI",
  dialect,
  settings,
  setup,
  skillsFolder: ".github/skills",
  repeatsHooks: true,
};
