import path from "node:path";
import { shellQuote } from "../../analysis/bash/quote.ts";
import { hookCommand, type Place, type Setup } from "../setup.ts";
import { dialect, TOOLS } from "./dialect.ts";
import plugin from "./plugin.txt";
import probe from "./probe.txt";

function pluginPath({ scope, root, home, env }: Place): string {
  const userDir = path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), "opencode");
  return path.join(scope === "user" ? userDir : path.join(root, ".opencode"), "plugins/rulesmith.js");
}

function pluginText(place: Place): string {
  const commands = Object.keys(dialect.events).map((event) => [
    event,
    hookCommand(place, { args: `${event} --agent opencode`, blocks: event === "beforeTool" }),
  ]);
  return plugin
    .replace("{{tools}}", JSON.stringify(Object.keys(TOOLS)))
    .replace("{{commands}}", () => JSON.stringify(Object.fromEntries(commands), null, 2));
}

export const setup: Setup = {
  signs: [".opencode", "opencode.json", "opencode.jsonc"],
  files: (place) => [{ kind: "own", path: pluginPath(place), text: pluginText(place) }],
  probe: (place, { command, session }) => ({
    command: `node -e ${shellQuote(probe)} ${shellQuote(pluginPath(place))}`,
    input: JSON.stringify({ input: { tool: "bash", sessionID: session }, output: { args: { command } } }),
  }),
  refuses: ({ status }) => status === 2,
};
