import path from "node:path";
import { HOOK_TIMEOUT_SECONDS } from "../core/gate-limits.ts";
import { refusal } from "./protocol/dialect.ts";
import { contextAnswer, defineHookClient } from "./protocol/hook-client.ts";
import { numberIn } from "./protocol/output.ts";
import { patchActions } from "./protocol/patch.ts";
import { defineSettings, inBothScopes, installedFiles, TRUE } from "./protocol/settings.ts";
import { matchedLines, splitName, systemShellTool } from "./protocol/tools.ts";

const settings = defineSettings({
  programs: ["droid"],
  files({ root, home }) {
    const folders = { project: path.join(root, ".factory"), user: path.join(home, ".factory") };
    return [
      ...inBothScopes(folders, "hooks.json", { install: "merged", eventsAtTop: true }),
      ...inBothScopes(folders, "settings.json"),
      ...inBothScopes(folders, "settings.local.json"),
    ];
  },
  switches: [
    { key: "hooks.hooksDisabled", value: TRUE, certainIn: [] },
    { key: "hooksDisabled", value: TRUE },
  ],
});

export const droid = defineHookClient({
  name: "droid",
  title: "Factory Droid",
  events: {
    PreToolUse: "before-tool",
    PostToolUse: "after-tool",
    SessionStart: "session-start",
    UserPromptSubmit: "turn-start",
    Stop: "stop",
  },
  tools: {
    shell: { Execute: systemShellTool("powershell") },
    file: {
      Read: (input, make) => [make.read(input.text("file_path"))],
      // By default it shows only the names of files.
      Grep: (input, make) =>
        input.hint("output_mode") === "content"
          ? make.search(input.optionalText("path"), input.optionalTexts("glob_pattern"), matchedLines(input))
          : [],
      Create: (input, make) => [make.write(input.text("file_path"), input.text("content"))],
      Edit: (input, make) => [
        make.replace(input.text("file_path"), {
          from: input.text("old_str"),
          to: input.text("new_str"),
          all: input.get("change_all") === true,
        }),
      ],
      ApplyPatch: (input, make) => patchActions(input.text("input", "patch"), make),
    },
    mcp: (name) => splitName(/^(?:mcp__)?(.+?)___?(.+)$/, name),
  },
  // A command that fails raises no event afterwards.
  result: (payload) => ({
    output: payload.get("tool_response"),
    exitCode: numberIn(/\[Process exited with code (\d+)\]\s*$/, payload.hint("tool_response")?.slice(-100)),
    background: payload.object("tool_input").get("fireAndForget") === true,
  }),
  projectVariable: "FACTORY_PROJECT_DIR",
  // It is never asked: `droid exec` runs a call that the hook asks about, and nothing tells a hook that it is headless.
  dialect: {
    warnsAfterwards: true,
    beforeTool: ({ verdict, text }) => (verdict === "warn" ? {} : refusal(text)),
    afterTool: ({ text }) => contextAnswer("PostToolUse", text),
  },
  settings,
  entries: { command: () => ({ inCmd: true }), fields: { timeout: HOOK_TIMEOUT_SECONDS } },
  setup: {
    signs: [".factory"],
    steps: (target, readText) => {
      const file = path.join(path.dirname(installedFiles(settings, target)[0]?.path ?? ""), "settings.json");
      return /"(?:(?:Pre|Post)ToolUse|SessionStart|Stop)"/.test(readText(file) ?? "")
        ? [`Move your own hooks from ${file} to hooks.json beside it. For each event, hooks.json replaces them.`]
        : [];
    },
  },
  skillsFolder: ".factory/skills",
});
