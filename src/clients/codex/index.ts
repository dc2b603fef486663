import path from "node:path";
import type { ClientCommand, ClientSettings, Folders } from "../../core/client-settings.ts";
import { HOOK_TIMEOUT_SECONDS } from "../../core/gate-limits.ts";
import { jsonAnswer } from "../protocol/dialect.ts";
import { defineHookClient } from "../protocol/hook-client.ts";
import { outputText, withObjection } from "../protocol/output.ts";
import { patchActions } from "../protocol/patch.ts";
import { defineSettings, FALSE, inBothScopes, optionValues } from "../protocol/settings.ts";
import { systemShellTool } from "../protocol/tools.ts";

const HOOKS_FEATURE = /^(?:codex_)?hooks$/;

export const codexUserDir = ({ home, env }: Omit<Folders, "root">): string =>
  env.CODEX_HOME || path.join(home, ".codex");

function skipsHooks({ args }: ClientCommand): string | undefined {
  const feature = optionValues(args, "--disable").find((name) => HOOKS_FEATURE.test(name));
  if (feature) return `--disable ${feature}`;
  if (args.includes("features") && optionValues(args, "disable").some((name) => HOOKS_FEATURE.test(name)))
    return "features disable";
  // Each `-c` is a line of config.toml.
  const override = optionValues(args, "-c", "--config").find(
    (line) => settings.read({ path: "config.toml", scope: "user" }, line).switchedOff.length > 0,
  );
  return override && `-c ${override}`;
}

const settings: ClientSettings = defineSettings({
  programs: ["codex"],
  files(folders) {
    const dirs = { project: path.join(folders.root, ".codex"), user: codexUserDir(folders) };
    const config = path.join(dirs.project, "config.toml");
    return [
      ...inBothScopes(dirs, "hooks.json", { install: "merged" }),
      { path: config, scope: "project" },
      { path: path.join(dirs.user, "config.toml"), scope: "user", overriddenBy: config },
    ];
  },
  switches: [
    { key: "features.hooks", value: FALSE, overridable: true },
    ...["features.codex_hooks", "profiles.*.features.*hooks", "hooks.*.enabled"].map((key) => ({
      key,
      value: FALSE,
      certainIn: [],
    })),
    { key: "projects.*.trust_level", value: /^untrusted$/, certainIn: [] },
  ],
  // The person's config.toml is where Codex records which projects and hooks are trusted.
  offFlags: ["--ignore-user-config"],
  skipsHooks,
});

/** Codex takes an ask as no objection and runs the call, so it keeps the default of never being asked. */
export const codex = defineHookClient({
  name: "codex",
  title: "Codex CLI",
  events: {
    PreToolUse: "before-tool",
    PostToolUse: "after-tool",
    SessionStart: "session-start",
    UserPromptSubmit: "turn-start",
    Stop: "stop",
  },
  // Codex reads files through the shell. A patch that it sends through the shell comes again as `apply_patch`.
  tools: {
    shell: { Bash: systemShellTool("powershell") },
    file: { apply_patch: (input, make) => patchActions(input.text("command"), make) },
  },
  dialect: {
    recognises: ({ payload, env }) => payload.has("turn_id") && !env.CLAUDE_PROJECT_DIR,
    replaceOutput: (output, objection) =>
      jsonAnswer({ decision: "block", reason: withObjection(outputText(output), objection) }),
  },
  settings,
  entries: { fields: { timeout: HOOK_TIMEOUT_SECONDS } },
  setup: {
    signs: [".codex"],
    steps: ({ scope }) => [
      ...(scope === "project" ? ["Start `codex` here and trust the folder when it asks."] : []),
      "Open /hooks and approve rulesmith's hooks, and again whenever they change. Until then it silently skips them.",
    ],
    // Codex runs the call on an exit 2 that gives no reason.
    refuses: ({ status, stderr }) => status === 2 && stderr.trim() !== "",
  },
  hidesExitStatus: true,
  skillsFolder: ".agents/skills",
  sessionVariable: "CODEX_THREAD_ID",
});
