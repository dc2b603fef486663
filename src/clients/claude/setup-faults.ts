import path from "node:path";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Env } from "../../core/workspace.ts";
import type { HookProblem, ReadJson, ReadText } from "../protocol/setup.ts";
import { invalidValues, valueAt } from "./settings/validity.ts";

/** The settings that a session reads, weakest first. */
export type Layers = Record<"user" | "shared" | "local", string>;

const MANAGED = ["/etc/claude-code", "/Library/Application Support/ClaudeCode"].map(
  (dir) => `${dir}/managed-settings.json`,
);
const SHELL_FILES = [".bashrc", ".bash_aliases", ".bash_profile", ".profile", ".zshrc", ".config/fish/config.fish"];
/** What `--bare` and `--safe-mode` set. */
const OFF_VARIABLES = ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"];

/** A setting as the client sees it: one in an invalid file does not count. */
const settingIn = (read: ReadJson, file: string, name: string) =>
  invalidValues(read(file)).length > 0 ? undefined : valueAt(read(file), name);

const isSet = (value: unknown): boolean => /^(1|true|yes|on)$/i.test(String(value));

function invalidFiles(target: InstallTarget, { user, shared, local }: Layers, read: ReadJson): HookProblem[] {
  return (target.scope === "user" ? [user] : [shared, local]).flatMap((file) =>
    invalidValues(read(file)).map((fault) => ({
      file,
      problem: `invalid setting: ${fault}, so Claude Code ignores the whole file, hooks and all`,
      fix: "Correct or remove that value.",
    })),
  );
}

function switches({ user, shared, local }: Layers, read: ReadJson): HookProblem[] {
  // The local file can overrule the shared one, but a project cannot overrule the person.
  const inProject = settingIn(read, local, "disableAllHooks") === undefined ? shared : local;
  const settings = [
    ...[...new Set([user, inProject, ...MANAGED])].map((file) => ({ file, name: "disableAllHooks" })),
    ...MANAGED.map((file) => ({ file, name: "allowManagedHooksOnly" })),
    ...OFF_VARIABLES.map((variable) => ({ file: user, name: `env.${variable}` })),
  ];
  return settings
    .filter(({ file, name }) => isSet(settingIn(read, file, name)))
    .map(({ file, name }) => ({
      file,
      problem: `\`${name}\` is set, which switches rulesmith's hooks off`,
      fix: MANAGED.includes(file) ? "Ask whoever manages this machine to lift it." : "Remove that setting.",
    }));
}

function launchers({ scope, home, env }: InstallTarget, readText: ReadText): HookProblem[] {
  const skipsHooks = new RegExp(`--bare\\b|--safe-mode\\b|--setting-sources[ =](?![\\w,"']*${scope})\\S*`);
  const aliases = SHELL_FILES.map((name) => path.join(home, name)).flatMap((file) => {
    const flag = skipsHooks.exec(/^\s*alias\s+claude[= ].*/m.exec(readText(file) ?? "")?.[0] ?? "")?.[0];
    const problem = `the alias for \`claude\` passes ${flag?.replace(/["']+$/, "")}, which skips rulesmith's hooks`;
    return flag ? [{ file, problem, fix: "Remove that flag." }] : [];
  });
  const variables = OFF_VARIABLES.filter((name) => isSet(env[name])).map((name) => ({
    problem: `${name} is set in this environment, which switches hooks off`,
    fix: "Unset it before you start Claude Code.",
  }));
  return [...aliases, ...variables];
}

export const faults = (target: InstallTarget, layers: Layers, read: ReadJson, readText: ReadText): HookProblem[] => [
  ...invalidFiles(target, layers, read),
  ...switches(layers, read),
  ...launchers(target, readText),
];

/** A PATH in the settings replaces the one that the client was started with, and is not expanded. */
export function hookEnv({ user, shared, local }: Layers, read: ReadJson): Env {
  const PATH = [local, shared, user]
    .map((file) => settingIn(read, file, "env.PATH"))
    .find((each) => each !== undefined);
  return typeof PATH === "string" ? { PATH } : {};
}
