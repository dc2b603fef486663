import path from "node:path";
import { quoted } from "../../analysis/bash/quote.ts";
import type { ToolResult } from "../../core/event.ts";
import { isObject } from "../../lib/table.ts";
import { numberIn } from "../protocol/output.ts";
import { patchActions } from "../protocol/patch.ts";
import { Payload } from "../protocol/payload.ts";
import { definePluginClient } from "../protocol/plugin-client.ts";
import { defineSettings, inBothScopes } from "../protocol/settings.ts";
import { splitName, systemShell, type Tool } from "../protocol/tools.ts";
import plugin from "./plugin.txt";

/** Cline takes one item or a list, under several names, and each item as a text or as an object. */
function itemsOf(input: Payload, listKeys: string[], read: (item: Payload) => string): string[] {
  const key = [...listKeys, "input"].find((each) => input.has(each));
  if (!key) return [read(input)];
  return [input.get(key)].flat().map((item) => (typeof item === "string" ? item : read(new Payload(item, key))));
}

const commandOf = (item: Payload): string =>
  [item.text("command", "cmd"), ...item.optionalTexts("args").map(quoted)].join(" ");

const runCommands: Tool = (input, make) =>
  itemsOf(input, ["commands"], commandOf).map((command) => make.run(command, undefined, systemShell("powershell")));

const readFiles: Tool = (input, make) =>
  itemsOf(input, ["files", "file_paths", "paths"], (item) => item.text("path", "file_path", "filePath")).map(make.read);

const editor: Tool = (input, make) => {
  const [file, from, to] = [input.text("path"), input.optionalText("old_text"), input.text("new_text")];
  if (input.has("insert_line")) return [make.change(file, { kind: "append", content: to })];
  return [from ? make.replace(file, { from, to }) : make.write(file, to)];
};

/** A call may hold several commands. Its status is that of the first one that failed. */
function result(payload: Payload): ToolResult {
  const output = payload.get("tool_response");
  if (payload.get("tool_name") !== "run_commands" || !Array.isArray(output)) return { output };
  const failed = output.filter(isObject).find(({ success }) => success !== true);
  return { output, exitCode: failed ? numberIn(/exited with code (\d+)/, String(failed.error)) : 0 };
}

export const cline = definePluginClient({
  name: "cline",
  title: "Cline CLI",
  hasNoStop: true,
  tools: {
    shell: { run_commands: runCommands },
    file: {
      read_files: readFiles,
      search_codebase: (_input, make) => make.search(".", []),
      editor,
      apply_patch: (input, make) => patchActions(input.text("input"), make),
    },
    mcp: (name) => splitName(/^(.+?)__(.+)$/, name),
  },
  result,
  plugin,
  tryShell: `(plugin.default.setup({ registerRule() {} }, { cwd: call.cwd, session: { sessionId: call.session } }),
    plugin.default.hooks.beforeTool({ toolCall: { toolName: "run_commands" }, input: { commands: [call.command] } })
  ).then((answer) => answer?.reason)`,
  settings: defineSettings({
    programs: ["cline"],
    files({ root, home, env }) {
      const user = env.CLINE_DIR || path.join(home, ".cline");
      const data = env.CLINE_DATA_DIR || path.join(user, "data");
      return [
        ...inBothScopes({ project: path.join(root, ".cline"), user }, "plugins/rulesmith.js", { install: "whole" }),
        { path: path.join(data, "settings/global-settings.json"), scope: "user" },
      ];
    },
    switches: [{ key: "disabledPlugins", value: /rulesmith/ }],
    skipsHooks: ({ args }, scope) => (scope === "user" ? args.find((arg) => /^--config\b/.test(arg)) : undefined),
  }),
  setup: { signs: [".cline"] },
  skillsFolder: ".cline/skills",
});
