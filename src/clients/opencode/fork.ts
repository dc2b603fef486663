import path from "node:path";
import type { ToolResult } from "../../core/event.ts";
import { isObject } from "../../lib/table.ts";
import type { Client } from "../client.ts";
import type { Dialect } from "../protocol/dialect.ts";
import { patchActions } from "../protocol/patch.ts";
import type { Payload } from "../protocol/payload.ts";
import { definePluginClient } from "../protocol/plugin-client.ts";
import { defineSettings, inBothScopes, TRUE } from "../protocol/settings.ts";
import {
  actionsOf,
  agentDir,
  matchedLines,
  splitName,
  systemShellTool,
  type Tools,
  unlessGitBash,
} from "../protocol/tools.ts";
import plugin from "./plugin.txt";

/** opencode, or a fork of it. Its folders and variables are named after it. */
interface ForkSpec extends Pick<Client, "name" | "title">, Pick<Dialect, "recognises"> {
  programs: string[];
  signs: string[];
  /** Shell tools besides `bash`. */
  shellTools?: Tools["shell"];
  /** More tools of its own whose names look like an MCP tool's. */
  ownTools?: RegExp;
}

const FILE_TOOLS: Tools["file"] = {
  read: (input, make) => [make.read(input.text("filePath"))],
  grep: (input, make) => make.search(input.optionalText("path"), input.optionalTexts("include"), matchedLines(input)),
  write: (input, make) => [make.write(input.text("filePath"), input.text("content"))],
  edit: (input, make) => [
    make.replace(input.text("filePath"), {
      from: input.text("oldString"),
      to: input.text("newString"),
      all: input.get("replaceAll") === true,
    }),
  ],
  apply_patch: (input, make) => patchActions(input.text("patchText"), make),
};

function resultOf(payload: Payload): ToolResult {
  const { output, content, metadata } = payload.has("output")
    ? payload.object("output").values
    : ({} as Payload["values"]);
  const exit = isObject(metadata) ? metadata.exit : undefined;
  // An MCP tool gives `content`. `metadata` repeats the output, for the screen and the stored session.
  return { output: { output, content, metadata }, exitCode: typeof exit === "number" ? exit : undefined };
}

/** The plugin sends a handler's `input` and `output` as they are, with the start folder as `cwd`. */
const dialectOf = (tools: Tools): Partial<Dialect> => ({
  eventName: (payload) =>
    payload.has("output") ? (payload.object("output").has("output") ? "afterTool" : "beforeTool") : undefined,
  startDir: agentDir,
  session: (payload) => payload.hint("input", "sessionID"),
  toolCall: (call, done) => {
    const input = call.payload.object("input");
    const args = () => (done ? input : call.payload.object("output")).object("args");
    return {
      actions: actionsOf(tools, input.text("tool"), args, call),
      callId: input.hint("callID"),
      ...(done && { result: resultOf(call.payload) }),
    };
  },
});

export function defineOpencodeFork(spec: ForkSpec): Client {
  const { name, title, programs, signs, recognises } = spec;
  const noProjectConfig = `${name.toUpperCase()}_DISABLE_PROJECT_CONFIG`;
  const tools: Tools = {
    shell: { bash: systemShellTool(unlessGitBash("powershell"), "workdir"), ...spec.shellTools },
    file: FILE_TOOLS,
    // `SERVER_TOOL`, which a few of its own tools look like too.
    mcp: (tool) =>
      /^plan_(?:enter|exit)$|_mcp_resource/.test(tool) || spec.ownTools?.test(tool)
        ? undefined
        : splitName(/^([^_]+)_(.+)$/, tool),
  };
  return definePluginClient({
    name,
    title,
    tools,
    dialect: { ...dialectOf(tools), recognises },
    plugin,
    tryShell: `(await plugin.Rulesmith({ directory: call.cwd }))
      ["tool.execute.before"]({ tool: "bash", sessionID: call.session }, { args: { command: call.command } })
      .catch((error) => error.message)`,
    settings: defineSettings({
      programs,
      files({ root, home, env }) {
        const user = path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), name);
        return inBothScopes({ project: path.join(root, `.${name}`), user }, "plugins/rulesmith.js", {
          install: "whole",
        });
      },
      offFlags: ["--pure"],
      offVariables: { [`${name.toUpperCase()}_PURE`]: TRUE },
      skipsHooks: ({ env }, scope) =>
        scope === "project" && TRUE.test(env[noProjectConfig] ?? "") ? noProjectConfig : undefined,
    }),
    setup: { signs },
    hasNoStop: true,
    skillsFolder: `.${name}/skills`,
  });
}
