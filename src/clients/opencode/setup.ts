import path from "node:path";
import { shellQuote } from "../../analysis/bash/quote.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import { hookCommand, type Setup } from "../protocol/setup.ts";
import { dialect, TOOLS } from "./dialect.ts";
import plugin from "./plugin.txt";
import probe from "./probe.txt";

function pluginPath({ scope, root, home, env }: InstallTarget): string {
  const userDir = path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), "opencode");
  return path.join(scope === "user" ? userDir : path.join(root, ".opencode"), "plugins/rulesmith.js");
}

function pluginText(target: InstallTarget): string {
  const commands = Object.keys(dialect.events).map((event) => [
    event,
    hookCommand(target, { args: `${event} --agent opencode`, blocks: event === "beforeTool" }),
  ]);
  return plugin
    .replace("{{tools}}", JSON.stringify(Object.keys(TOOLS)))
    .replace("{{commands}}", () => JSON.stringify(Object.fromEntries(commands), null, 2));
}

export const setup: Setup = {
  signs: [".opencode", "opencode.json", "opencode.jsonc"],
  files: (target) => [{ kind: "own", path: pluginPath(target), text: pluginText(target) }],
  probe: (target, { command, session }) => ({
    command: `node -e ${shellQuote(probe)} ${shellQuote(pluginPath(target))}`,
    input: JSON.stringify({ input: { tool: "bash", sessionID: session }, output: { args: { command } } }),
  }),
  refuses: ({ status }) => status === 2,
};
