import path from "node:path";
import type { ToolResult } from "../core/event.ts";
import { HOOK_TIMEOUT_SECONDS } from "../core/gate-limits.ts";
import { isObject } from "../lib/table.ts";
import { TOOLS as CLAUDE_TOOLS } from "./claude/tools.ts";
import { jsonAnswer, refusal } from "./protocol/dialect.ts";
import { contextAnswer, defineHookClient } from "./protocol/hook-client.ts";
import { numberIn } from "./protocol/output.ts";
import type { Payload } from "./protocol/payload.ts";
import { defineSettings, inBothScopes, TRUE } from "./protocol/settings.ts";
import { matchedLines, systemShellTool, unlessGitBash } from "./protocol/tools.ts";

const shell = systemShellTool(unlessGitBash("cmd"), "directory");

function result(payload: Payload): ToolResult {
  const response = payload.get("tool_response");
  const output = isObject(response) ? response.llmContent : payload.get("error");
  if (payload.get("tool_name") === "monitor" || payload.object("tool_input").get("is_background") === true)
    return { output, background: true };
  const ending = typeof output === "string" ? output.slice(-1000) : undefined;
  return { output, exitCode: numberIn(/\nExit Code: (\d+)\nSignal: \(none\)\nProcess Group PGID: .*\s*$/, ending) };
}

export const qwen = defineHookClient({
  name: "qwen",
  title: "Qwen Code",
  events: {
    PreToolUse: "before-tool",
    PostToolUse: "after-tool",
    PostToolUseFailure: "after-tool",
    SessionStart: "session-start",
    UserPromptSubmit: "turn-start",
    Stop: "stop",
  },
  tools: {
    shell: { run_shell_command: shell, monitor: shell },
    file: {
      read_file: CLAUDE_TOOLS.file.Read,
      write_file: CLAUDE_TOOLS.file.Write,
      edit: CLAUDE_TOOLS.file.Edit,
      notebook_edit: CLAUDE_TOOLS.file.NotebookEdit,
      grep_search: (input, make) =>
        make.search(input.optionalText("path"), input.optionalTexts("glob"), matchedLines(input)),
    },
  },
  result,
  projectVariable: "QWEN_PROJECT_DIR",
  editedText: (payload) => ({
    before: payload.hint("tool_response", "returnDisplay", "originalContent"),
    after: payload.hint("tool_response", "returnDisplay", "newContent"),
  }),
  dialect: {
    // Headless, it refuses the call by itself.
    canAsk: () => true,
    warnsAfterwards: true,
    beforeTool: ({ verdict, text }) => {
      if (verdict !== "ask") return verdict === "warn" ? {} : refusal(text);
      const question = { hookEventName: "PreToolUse", permissionDecision: "ask", permissionDecisionReason: text };
      return jsonAnswer({ hookSpecificOutput: question });
    },
    // After a call, the model hears nothing but context.
    afterTool: ({ text }, { payload }) => contextAnswer(payload.hint("hook_event_name") ?? "PostToolUse", text),
  },
  settings: defineSettings({
    programs: ["qwen", "qwen-code"],
    files({ root, home, env }) {
      const folders = { project: path.join(root, ".qwen"), user: env.QWEN_HOME || path.join(home, ".qwen") };
      return [
        ...inBothScopes(folders, "settings.json", { install: "merged", comments: true }),
        { path: path.join(folders.user, "trustedFolders.json"), scope: "user", comments: true },
      ];
    },
    switches: [
      { key: "disableAllHooks", value: TRUE },
      { key: "*", value: /^DO_NOT_TRUST$/, certainIn: [] },
    ],
    offFlags: ["--bare", "--safe-mode"],
    offVariables: { QWEN_CODE_SIMPLE: TRUE, QWEN_CODE_SAFE_MODE: TRUE },
  }),
  entries: { command: () => ({ inCmd: true }), fields: { name: "rulesmith", timeout: HOOK_TIMEOUT_SECONDS } },
  setup: {
    signs: [".qwen"],
    steps: ({ scope }) =>
      scope === "project"
        ? ["Start `qwen` at the project's root: it ignores these hooks in a subdirectory, which `init --user` covers."]
        : [],
  },
  skillsFolder: ".qwen/skills",
});
