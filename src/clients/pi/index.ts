import path from "node:path";
import type { ToolResult } from "../../core/event.ts";
import { numberIn, outputText } from "../protocol/output.ts";
import type { Payload } from "../protocol/payload.ts";
import { definePluginClient } from "../protocol/plugin-client.ts";
import { defineSettings, inBothScopes } from "../protocol/settings.ts";
import { matchedLines, shellTool, type Tools } from "../protocol/tools.ts";
import plugin from "./plugin.txt";

/** pi drops the `@` with which a prompt mentions a file, and takes a file URL too. */
const plainPath = (file: string): string => {
  const named = file.replace(/^@/, "");
  return named.startsWith("file://") ? decodeURIComponent(named.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, "")) : named;
};

const FILE_TOOLS: Tools["file"] = {
  read: (input, make) => [make.read(plainPath(input.text("path")))],
  grep: (input, make) =>
    make.search(plainPath(input.optionalText("path") ?? "."), input.optionalTexts("glob"), matchedLines(input)),
  write: (input, make) => [make.write(plainPath(input.text("path")), input.text("content"))],
  edit: (input, make) => [
    make.replace(
      plainPath(input.text("path")),
      ...input.objects("edits").map((edit) => ({ from: edit.text("oldText"), to: edit.text("newText") })),
    ),
  ],
};

function result(payload: Payload): ToolResult {
  const output = payload.get("tool_response");
  if (!/^(?:bash|powershell)$/.test(payload.text("tool_name"))) return { output };
  const failed = payload.get("failed") === true;
  return { output, exitCode: failed ? numberIn(/exited with code (\d+)\s*$/, outputText(output).slice(-100)) : 0 };
}

export const pi = definePluginClient({
  name: "pi",
  title: "pi",
  tools: { shell: { bash: shellTool("bash"), powershell: shellTool("powershell") }, file: FILE_TOOLS },
  result,
  plugin,
  tryShell: `new Promise((resolve) => plugin.default({ on: (event, handler) => event === "tool_call" && resolve(handler(
      { toolName: "bash", input: { command: call.command } },
      { cwd: call.cwd, sessionManager: { getSessionId: () => call.session } },
    )) })).then((answer) => answer?.reason)`,
  settings: defineSettings({
    programs: ["pi", "pi-coding-agent"],
    files({ root, home, env }) {
      const folders = {
        project: path.join(root, ".pi"),
        user: env.PI_CODING_AGENT_DIR || path.join(home, ".pi/agent"),
      };
      return [
        ...inBothScopes(folders, "extensions/rulesmith.js", { install: "whole" }),
        ...inBothScopes(folders, "settings.json"),
      ];
    },
    switches: [
      { key: "extensions", value: /^[!-].*rulesmith/ },
      { key: "extensions", value: /^!.*\*/, certainIn: [] },
      { key: "defaultProjectTrust", value: /^never$/, certainIn: [] },
    ],
    offFlags: ["--no-extensions", "-ne"],
    skipsHooks: ({ args }, scope) =>
      args.find((arg) => (scope === "project" ? /^(?:--no-approve|-na)$/ : /^--agent-dir\b/).test(arg)),
  }),
  setup: {
    signs: [".pi"],
    steps: ({ scope }) =>
      scope === "project"
        ? [
            "Start `pi` here and trust the project, or pass `--approve`. Until then it silently skips the extension.",
            "Start it at the project's root: it ignores the extension in a subdirectory, which `init --user` covers.",
          ]
        : [],
  },
  skillsFolder: ".pi/skills",
});
