import path from "node:path";
import type { InstallTarget } from "../../core/client-settings.ts";
import { type NestedHooks, nestedEntries, nestedProbe } from "../nested-hooks.ts";
import type { SettingsFile, Setup } from "../protocol/setup.ts";
import { faults, hookEnv, type Layers } from "./setup-faults.ts";

export const SHARED_SETTINGS = ".claude/settings.json";
export const LOCAL_SETTINGS = ".claude/settings.local.json";
/** `Bash` also matches Monitor. */
export const GUARDED_TOOLS = "Bash|PowerShell|Read|Grep|Edit|Write|MultiEdit|NotebookEdit";

const HOOKS: NestedHooks = {
  events: {
    PreToolUse: GUARDED_TOOLS,
    // Edits are judged beforehand, so only the shell is seen again.
    PostToolUse: "Bash|PowerShell",
    PostToolUseFailure: "Bash|PowerShell",
    SessionStart: undefined,
    Stop: undefined,
    InstructionsLoaded: undefined,
  },
  command: (event) => ({ args: event, startVariable: "CLAUDE_PROJECT_DIR", spareUnless: SHARED_SETTINGS }),
  fields: { timeout: 60 },
  judgeFields: { onFailure: "block" },
  shellTool: "Bash",
  env: ({ root }) => ({ CLAUDE_PROJECT_DIR: root }),
};

export const claudeUserDir = ({ home, env }: Pick<InstallTarget, "home" | "env">): string =>
  env.CLAUDE_CONFIG_DIR || path.join(home, ".claude");

const layersOf = (target: InstallTarget): Layers => ({
  user: path.join(claudeUserDir(target), "settings.json"),
  shared: path.join(target.root, SHARED_SETTINGS),
  local: path.join(target.root, LOCAL_SETTINGS),
});

function files(target: InstallTarget): SettingsFile[] {
  const hooks = nestedEntries(target, HOOKS);
  const { user, shared, local } = layersOf(target);
  if (target.scope === "user") return [{ kind: "settings", path: user, hooks }];
  const denyList = { at: ["permissions", "deny"], entry: (command: string) => `Bash(${command})` };
  return [
    { kind: "settings", path: shared, hooks, denyList },
    // A start in a subdirectory skips the shared file but loads this one. Identical commands fire once.
    { kind: "settings", path: local, hooks, local: true },
  ];
}

export const claudeSetup: Setup = {
  signs: [".claude"],
  files,
  faults: (target, read, readText) => faults(target, layersOf(target), read, readText),
  hookEnv: (target, read) => hookEnv(layersOf(target), read),
  probe: nestedProbe(HOOKS),
  refuses: ({ status }) => status === 2,
};
