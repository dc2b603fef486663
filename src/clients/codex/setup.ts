import path from "node:path";
import type { InstallTarget } from "../../core/client-settings.ts";
import { type NestedHooks, nestedEntries, nestedProbe } from "../nested-hooks.ts";
import type { Setup } from "../protocol/setup.ts";
import { TOOLS } from "./dialect.ts";

const HOOKS: NestedHooks = {
  events: { PreToolUse: Object.keys(TOOLS).join("|"), PostToolUse: "Bash", SessionStart: undefined, Stop: undefined },
  command: (event) => ({ args: `${event} --agent codex` }),
  fields: { timeout: 60 },
  shellTool: "Bash",
};

const folderOf = ({ scope, root, home, env }: InstallTarget): string =>
  scope === "user" ? env.CODEX_HOME || path.join(home, ".codex") : path.join(root, ".codex");

export const setup: Setup = {
  signs: [".codex"],
  files: (target) => [
    { kind: "settings", path: path.join(folderOf(target), "hooks.json"), hooks: nestedEntries(target, HOOKS) },
  ],
  steps: ({ scope }) => [
    ...(scope === "project" ? ["Start `codex` here and trust the folder when it asks."] : []),
    "Open /hooks and approve rulesmith's hooks, and again whenever they change. Until then it skips them without a word.",
  ],
  probe: nestedProbe(HOOKS),
  // It runs the call on an exit 2 that gives no reason.
  refuses: ({ status, stderr }) => status === 2 && stderr.trim() !== "",
};
