import path from "node:path";
import type { Folders } from "../../core/client-settings.ts";
import type { ToolResult } from "../../core/event.ts";
import { HOOK_TIMEOUT_SECONDS } from "../../core/gate-limits.ts";
import { isObject } from "../../lib/table.ts";
import { jsonAnswer, refusal } from "../protocol/dialect.ts";
import { contextAnswer, defineHookClient } from "../protocol/hook-client.ts";
import { outputText, withObjection } from "../protocol/output.ts";
import type { Payload } from "../protocol/payload.ts";
import { defineSettings, FALSE } from "../protocol/settings.ts";
import { splitName, systemShellTool, type Tool, type Tools } from "../protocol/tools.ts";
import { geminiPath, replacedPaths } from "./paths.ts";

/** It adds the lines around a few matches by itself, so its pattern does not say what is shown. */
const search: Tool = (input, make) =>
  input.get("names_only") === true
    ? []
    : make.search(
        geminiPath(input.optionalText("dir_path", "path") ?? ".", make),
        input.optionalTexts("include_pattern", "include"),
      );

/** The lines that follow a command's output. An exit code of 0 is left out. */
export const SHELL_ENDING =
  /(?:\nExit Code: (-?\d+))?(\nSignal: .*)?(?:\nBackground PIDs: .*)?\nProcess Group PGID: \d+\s*(?:<\/\w+>)?\s*$/;

function result(payload: Payload): ToolResult {
  const response = payload.get("tool_response");
  const output = isObject(response) ? response.llmContent : undefined;
  if (payload.get("tool_name") !== "run_shell_command" || typeof output !== "string") return { output };
  if (/^(?:<\w+>\s*)?Command (?:moved to|is running in) background/.test(output)) return { output, background: true };
  const [ending, code = "0", signal] = SHELL_ENDING.exec(output.slice(-1000)) ?? [];
  return { output, exitCode: ending && !signal ? Number(code) : undefined };
}

export const TOOLS: Tools = {
  shell: { run_shell_command: systemShellTool("powershell", "dir_path", "directory") },
  file: {
    read_file: (input, make) => [make.read(geminiPath(input.text("file_path", "absolute_path"), make))],
    read_many_files: (input, make) =>
      input.texts("include").flatMap((entry) => (/[*?[{]/.test(entry) ? make.search(".", [entry]) : make.read(entry))),
    grep_search: search,
    search_file_content: search,
    write_file: (input, make) => [make.write(geminiPath(input.text("file_path"), make), input.text("content"))],
    replace: (input, make) => {
      const [file, from, to] = [input.text("file_path"), input.text("old_string"), input.text("new_string")];
      // With no old text it makes a new file, and searches for none.
      const files = from === "" ? [geminiPath(file, make)] : replacedPaths(file, make);
      return files.map((each) => make.replace(each, { from, to, all: input.get("allow_multiple") === true }));
    },
  },
  mcp: (whole, payload) => {
    const [server, name] = [payload.hint("mcp_context", "server_name"), payload.hint("mcp_context", "tool_name")];
    return server && name ? { server, name } : splitName(/^mcp_([^_]+)_(.+)$/, whole);
  },
};

export const geminiUserDir = ({ home, env }: Omit<Folders, "root">): string =>
  path.join(env.GEMINI_CLI_HOME || home, ".gemini");

export const gemini = defineHookClient({
  name: "gemini",
  title: "Gemini CLI",
  events: {
    BeforeTool: "before-tool",
    AfterTool: "after-tool",
    SessionStart: "session-start",
    BeforeAgent: "turn-start",
    AfterAgent: "stop",
  },
  tools: TOOLS,
  result,
  projectVariable: "GEMINI_PROJECT_DIR",
  editedText: (payload) => ({
    before: payload.hint("tool_response", "returnDisplay", "originalContent"),
    after: payload.hint("tool_response", "returnDisplay", "newContent"),
  }),
  // Gemini is never asked: an ask hangs a headless run, and nothing tells a hook that the run is headless.
  dialect: {
    recognises: ({ payload }) =>
      /^(?:BeforeTool|AfterTool|BeforeAgent|AfterAgent)$/.test(payload.hint("hook_event_name") ?? ""),
    warnsAfterwards: true,
    beforeTool: ({ verdict, text }) => (verdict === "warn" ? {} : refusal(text)),
    // A refusal here would hide the tool's own result.
    afterTool: ({ text }) => contextAnswer("AfterTool", text),
    // The model is told that the result was blocked, and must not take the call for a failed one.
    replaceOutput: (output, objection) =>
      jsonAnswer({
        decision: "deny",
        reason: withObjection(
          `The call did run. This is its whole result, with masks:\n${outputText(output)}`,
          objection,
        ),
      }),
  },
  settings: defineSettings({
    programs: ["gemini", "gemini-cli"],
    files({ root, home, env }) {
      const project = path.join(root, ".gemini/settings.json");
      const userDir = geminiUserDir({ home, env });
      const shared = { install: "merged", comments: true } as const;
      return [
        { path: project, scope: "project", ...shared },
        { path: path.join(userDir, "settings.json"), scope: "user", overriddenBy: project, ...shared },
        { path: path.join(userDir, "trustedFolders.json"), scope: "user", comments: true },
      ];
    },
    switches: [
      // The project's switch overrides the person's, while their lists of disabled hooks add up.
      { key: "hooksConfig.enabled", value: FALSE, overridable: true },
      { key: "hooksConfig.disabled", value: /^rulesmith$|rulesmith\.(?:cjs|sh)/ },
      // Older versions spelled them in these ways.
      { key: "hooks.enabled", value: FALSE, certainIn: [] },
      { key: "hooks.disabled", value: /rulesmith/, certainIn: [] },
      { key: "tools.enableHooks", value: FALSE, certainIn: [] },
      { key: "*", value: /^DO_NOT_TRUST$/, certainIn: [] },
    ],
    offFlags: ["--skip-trust"],
    offVariables: { GEMINI_RESTRICTED_MODE: /^true$/, GEMINI_CLI_TRUST_WORKSPACE: FALSE },
  }),
  entries: {
    fields: { name: "rulesmith", timeout: HOOK_TIMEOUT_SECONDS * 1000 },
  },
  setup: {
    signs: [".gemini"],
    steps: ({ scope }) =>
      scope === "project"
        ? [
            "Start `gemini` here and trust the folder when it asks. With `--skip-trust` it runs without these hooks.",
            "Start it at the project's root: it ignores these hooks in a subdirectory, which `init --user` covers.",
          ]
        : [],
  },
  skillsFolder: ".gemini/skills",
  shellVariable: "GEMINI_CLI",
});
