import path from "node:path";
import { hookCommand, type JsonObject, type Place, type Setup } from "../setup.ts";
import { decision } from "./dialect.ts";
import { TOOLS } from "./tools.ts";

const EVENTS: Record<string, { matcher?: string }> = {
  preToolUse: { matcher: Object.keys(TOOLS).join("|") },
  postToolUse: { matcher: "bash|powershell" },
  sessionStart: {},
};

/** `disableAllHooks` in any of these switches off Copilot's hooks, though two are Claude's. */
const PROJECT_SETTINGS = [".github/copilot", ".claude"].flatMap((folder) => [
  `${folder}/settings.json`,
  `${folder}/settings.local.json`,
]);

const userDir = ({ home, env }: Place): string => env.COPILOT_HOME || path.join(home, ".copilot");

const commandFor = (place: Place, event: string): string =>
  hookCommand(place, {
    args: `${event} --agent copilot`,
    blocks: event === "preToolUse",
    refusal: (reason) => decision("deny", reason),
  });

export const setup: Setup = {
  signs: [".github/hooks", ".github/copilot"],
  files(place) {
    const folder = place.scope === "user" ? userDir(place) : path.join(place.root, ".github");
    const hooks = Object.fromEntries(
      Object.entries(EVENTS).map(([event, filter]) => [
        event,
        [{ type: "command", ...filter, bash: commandFor(place, event), timeoutSec: 60 }],
      ]),
    );
    const text = `${JSON.stringify({ version: 1, hooks }, null, 2)}\n`;
    return [{ kind: "own", path: path.join(folder, "hooks/rulesmith.json"), text }];
  },
  steps: ({ scope }) =>
    scope === "project"
      ? [
          "Start `copilot` at the project's root and trust the folder for good, or pass `--trust-folder` there. Until then it skips the hooks without a word.",
        ]
      : [],
  probe: (place, { command, session }) => ({
    command: commandFor(place, "preToolUse"),
    env: { COPILOT_PROJECT_DIR: place.root },
    input: JSON.stringify({ sessionId: session, cwd: place.root, toolName: "bash", toolArgs: { command } }),
  }),
  refuses: ({ status, stdout }) => status !== 0 || stdout.startsWith('{"permissionDecision":"deny"'),

  faults: (place, read) =>
    PROJECT_SETTINGS.map((file) => path.join(place.root, file))
      .filter((file) => (read(file) as JsonObject | undefined)?.disableAllHooks === true)
      .map((file) => ({ file, problem: "`disableAllHooks` is true", fix: "Remove that setting." })),
};
