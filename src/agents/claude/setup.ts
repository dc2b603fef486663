import path from "node:path";
import { hookCommand, type JsonObject, type Place, type SettingsFile, type Setup } from "../setup.ts";
import { faults, hookEnv, type Layers } from "./setup-faults.ts";

const SHARED = ".claude/settings.json";

/** Each event with the tools that it is wanted for. Edits are judged beforehand, so only the shell is seen again. */
const EVENTS: Record<string, string | undefined> = {
  PreToolUse: "Bash|PowerShell|Read|Grep|Edit|Write|MultiEdit|NotebookEdit",
  PostToolUse: "Bash|PowerShell",
  PostToolUseFailure: "Bash|PowerShell",
  SessionStart: undefined,
  Stop: undefined,
  InstructionsLoaded: undefined,
};

export const claudeUserDir = ({ home, env }: Pick<Place, "home" | "env">): string =>
  env.CLAUDE_CONFIG_DIR || path.join(home, ".claude");

const layersOf = (place: Place): Layers => ({
  user: path.join(claudeUserDir(place), "settings.json"),
  shared: path.join(place.root, SHARED),
  local: path.join(place.root, ".claude/settings.local.json"),
});

const commandFor = (place: Place, event: string): string =>
  hookCommand(place, {
    args: event,
    blocks: event === "PreToolUse",
    startVariable: "CLAUDE_PROJECT_DIR",
    spareUnless: SHARED,
  });

function entryFor(place: Place, event: string, matcher: string | undefined): JsonObject {
  const hook: JsonObject = { type: "command", command: commandFor(place, event), timeout: 60 };
  if (event === "PreToolUse") hook.onFailure = "block";
  return matcher ? { matcher, hooks: [hook] } : { hooks: [hook] };
}

function files(place: Place): SettingsFile[] {
  const hooks = Object.entries(EVENTS).map(([event, matcher]) => ({
    at: ["hooks", event],
    entry: entryFor(place, event, matcher),
  }));
  const { user, shared, local } = layersOf(place);
  if (place.scope === "user") return [{ kind: "settings", path: user, hooks }];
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
  faults: (place, read, readText) => faults(place, layersOf(place), read, readText),
  hookEnv: (place, read) => hookEnv(layersOf(place), read),
  probe: (place, { command, session }) => ({
    command: commandFor(place, "PreToolUse"),
    env: { CLAUDE_PROJECT_DIR: place.root },
    input: JSON.stringify({
      session_id: session,
      cwd: place.root,
      hook_event_name: "PreToolUse",
      tool_name: "Bash",
      tool_input: { command },
    }),
  }),
  refuses: ({ status }) => status === 2,
};
