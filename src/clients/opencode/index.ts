import path from "node:path";
import { shellQuote } from "../../analysis/bash/quote.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { ToolResult } from "../../core/event.ts";
import { isObject } from "../../lib/table.ts";
import type { Client } from "../client.ts";
import { type Dialect, jsonAnswer, plainSessionEvent, refusal } from "../protocol/dialect.ts";
import { hookCommand } from "../protocol/hook-command.ts";
import { patchActions } from "../protocol/patch.ts";
import type { Payload } from "../protocol/payload.ts";
import { defineSettings, inBothScopes, installedFiles, TRUE } from "../protocol/settings.ts";
import type { Setup } from "../protocol/setup.ts";
import { actionsOf, agentDir, shellTool, splitName, type Tools } from "../protocol/tools.ts";
import plugin from "./plugin.txt";
import probe from "./probe.txt";

const TOOLS: Tools = {
  shell: { bash: shellTool("bash", "workdir") },
  file: {
    read: (input, make) => [make.read(input.text("filePath"))],
    grep: (input, make) => make.search(input.optionalText("path"), input.optionalTexts("include")),
    write: (input, make) => [make.write(input.text("filePath"), input.text("content"))],
    edit: (input, make) => [
      make.replace(input.text("filePath"), {
        from: input.text("oldString"),
        to: input.text("newString"),
        all: input.get("replaceAll") === true,
      }),
    ],
    apply_patch: (input, make) => patchActions(input.text("patchText"), make),
  },
  // `SERVER_TOOL`, which a few of its own tools look like too.
  mcp: (name) => (/^plan_(?:enter|exit)$|_mcp_resource/.test(name) ? undefined : splitName(/^([^_]+)_(.+)$/, name)),
};

function resultOf(payload: Payload): ToolResult {
  const { output, content, metadata } = payload.has("output")
    ? payload.object("output").values
    : ({} as Payload["values"]);
  const exit = isObject(metadata) ? metadata.exit : undefined;
  // An MCP tool gives `content`. `metadata` repeats the output, for the screen and the stored session.
  return { output: { output, content, metadata }, exitCode: typeof exit === "number" ? exit : undefined };
}

/**
 * opencode has no command hooks, so this is spoken with the plugin in `plugin.txt`. That sends a handler's `input` and
 * `output` with the start folder as `cwd`, throws on any exit but 0, hands `context` to the model, and
 * puts the fields of `output` in place of the tool's own.
 */
const dialect: Dialect = {
  events: { beforeTool: "before-tool", afterTool: "after-tool", sessionStart: "session-start" },
  recognises: ({ payload }) => payload.hint("input", "tool") !== undefined,
  eventName: (payload) =>
    payload.has("output") ? (payload.object("output").has("output") ? "afterTool" : "beforeTool") : undefined,
  startDir: agentDir,
  session: (payload) => payload.hint("input", "sessionID"),
  toolCall: (call, done) => {
    const input = call.payload.object("input");
    const args = () => (done ? input : call.payload.object("output")).object("args");
    return {
      actions: actionsOf(TOOLS, input.text("tool"), args, call),
      callId: input.hint("callID"),
      ...(done && { result: resultOf(call.payload) }),
    };
  },
  sessionEvent: plainSessionEvent,
  // A plugin can only throw or let the call through.
  canAsk: () => false,
  beforeTool: ({ verdict, text }) => (verdict === "warn" ? jsonAnswer({ context: text }) : refusal(text)),
  afterTool: ({ text }) => jsonAnswer({ context: text }),
  replaceOutput: (output, objection) => jsonAnswer({ output, context: objection?.text }),
  sessionReply: ({ context }) => jsonAnswer({ context }),
};

const settings = defineSettings({
  programs: ["opencode", "opencode-ai"],
  files({ root, home, env }) {
    const user = path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), "opencode");
    return inBothScopes({ project: path.join(root, ".opencode"), user }, "plugins/rulesmith.js", { install: "whole" });
  },
  offFlags: ["--pure"],
  offVariables: { OPENCODE_PURE: TRUE },
  skipsHooks: ({ env }, scope) =>
    scope === "project" && TRUE.test(env.OPENCODE_DISABLE_PROJECT_CONFIG ?? "")
      ? "OPENCODE_DISABLE_PROJECT_CONFIG"
      : undefined,
});

const pluginPath = (target: InstallTarget): string => installedFiles(settings, target)[0]?.path ?? "";

function pluginText(target: InstallTarget): string {
  const commands = Object.keys(dialect.events).map((event) => [
    event,
    hookCommand(target, { args: `${event} --agent opencode`, blocks: event === "beforeTool" }),
  ]);
  return plugin.replace("{{commands}}", () => JSON.stringify(Object.fromEntries(commands), null, 2));
}

const setup: Setup = {
  signs: [".opencode", "opencode.json", "opencode.jsonc"],
  files: (target) => [{ kind: "own", path: pluginPath(target), text: pluginText(target) }],
  probe: (target, { command, session }) => ({
    command: `node -e ${shellQuote(probe)} ${shellQuote(pluginPath(target))}`,
    input: JSON.stringify({ input: { tool: "bash", sessionID: session }, output: { args: { command } } }),
  }),
  refuses: ({ status }) => status === 2,
};

export const opencode: Client = {
  name: "opencode",
  title: "opencode",
  dialect,
  settings,
  setup,
  skillsFolder: ".opencode/skills",
};
