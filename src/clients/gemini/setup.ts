import path from "node:path";
import type { InstallTarget } from "../../core/client-settings.ts";
import { isOwnHook } from "../../workspace/runtime.ts";
import { type NestedHooks, nestedEntries, nestedProbe } from "../nested-hooks.ts";
import type { HookProblem, Setup } from "../protocol/setup.ts";
import { TOOLS } from "./dialect.ts";

const NAME = "rulesmith";
const MATCHER = `^(${Object.keys(TOOLS).join("|")})$`;

const HOOKS: NestedHooks = {
  events: { BeforeTool: MATCHER, AfterTool: MATCHER, SessionStart: undefined },
  command: (event) => ({ args: `${event} --agent gemini` }),
  fields: { name: NAME, timeout: 60_000 },
  shellTool: "run_shell_command",
  env: ({ root }) => ({ GEMINI_PROJECT_DIR: root }),
};

const settingsOf = ({ scope, root, home, env }: InstallTarget): string =>
  path.join(scope === "user" ? env.GEMINI_CLI_HOME || home : root, ".gemini/settings.json");

interface Settings {
  hooksConfig?: { enabled?: unknown; disabled?: unknown };
}

export const setup: Setup = {
  signs: [".gemini"],
  files: (target) => [
    { kind: "settings", path: settingsOf(target), hooks: nestedEntries(target, HOOKS), comments: true },
  ],
  steps: ({ scope }) =>
    scope === "project"
      ? [
          "Start `gemini` here and trust the folder when it asks. With `--skip-trust` it runs without these hooks.",
          "Start it at the project's root: it ignores these hooks in a subdirectory, which `init --user` covers.",
        ]
      : [],
  probe: nestedProbe(HOOKS),
  refuses: ({ status }) => status === 2,

  faults(target, read) {
    const layers = (["project", "user"] as const)
      .map((scope) => settingsOf({ ...target, scope }))
      .map((file) => ({ file, ...(read(file) as Settings | undefined)?.hooksConfig }));
    // The project's switch overrides the person's, while their lists of disabled hooks add up.
    const deciding = layers.find(({ enabled }) => enabled !== undefined);
    const faults: HookProblem[] = [];
    if (deciding?.enabled === false)
      faults.push({ file: deciding.file, problem: "`hooksConfig.enabled` is false", fix: "Remove that setting." });
    for (const { file, disabled } of layers)
      if ([disabled].flat().some((entry) => entry === NAME || isOwnHook(String(entry))))
        faults.push({ file, problem: "`hooksConfig.disabled` lists rulesmith's hook", fix: "Remove that entry." });
    return faults;
  },
};
