import path from "node:path";
import type { InstallTarget } from "../../core/client-settings.ts";
import { hookCommand, type JsonObject, type Setup } from "../protocol/setup.ts";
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

const userDir = ({ home, env }: InstallTarget): string => env.COPILOT_HOME || path.join(home, ".copilot");

const commandFor = (target: InstallTarget, event: string): string =>
  hookCommand(target, {
    args: `${event} --agent copilot`,
    blocks: event === "preToolUse",
    refusal: (reason) => decision("deny", reason),
  });

export const setup: Setup = {
  signs: [".github/hooks", ".github/copilot"],
  files(target) {
    const folder = target.scope === "user" ? userDir(target) : path.join(target.root, ".github");
    const hooks = Object.fromEntries(
      Object.entries(EVENTS).map(([event, filter]) => [
        event,
        [{ type: "command", ...filter, bash: commandFor(target, event), timeoutSec: 60 }],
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
  probe: (target, { command, session }) => ({
    command: commandFor(target, "preToolUse"),
    env: { COPILOT_PROJECT_DIR: target.root },
    input: JSON.stringify({ sessionId: session, cwd: target.root, toolName: "bash", toolArgs: { command } }),
  }),
  refuses: ({ status, stdout }) => status !== 0 || stdout.startsWith('{"permissionDecision":"deny"'),

  faults: (target, read) =>
    PROJECT_SETTINGS.map((file) => path.join(target.root, file))
      .filter((file) => (read(file) as JsonObject | undefined)?.disableAllHooks === true)
      .map((file) => ({ file, problem: "`disableAllHooks` is true", fix: "Remove that setting." })),
};
