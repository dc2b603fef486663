import path from "node:path";
import type { ClientCommand, ConfigFile, Folders, InstallTarget } from "../../../core/client-settings.ts";
import { isKnown } from "../../../core/unknown.ts";
import type { Env } from "../../../core/workspace.ts";
import { defineSettings, FALSE, optionValues, type Switch, TRUE } from "../../protocol/settings.ts";
import { invalidValues } from "./validity.lazy.ts";

export const SHARED_SETTINGS = ".claude/settings.json";
export const LOCAL_SETTINGS = ".claude/settings.local.json";
const MANAGED_FOLDERS = ["/etc/claude-code", "/Library/Application Support/ClaudeCode"];
/** What `--bare` and `--safe-mode` set. */
const OFF_VARIABLES = ["CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"];
/** These decide which runtime, policy and caches the hook finds. */
const GUARD_VARIABLES = ["HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "CLAUDE_PROJECT_DIR"];
const NOT_FALSE = /^(?!false$|null$)/;

export const claudeUserDir = ({ home, env }: Omit<Folders, "root">): string =>
  env.CLAUDE_CONFIG_DIR || path.join(home, ".claude");

/** Weakest first. The local file can overrule the shared one, but a project cannot switch the person's hooks on. */
function files(folders: Folders): ConfigFile[] {
  const local = path.join(folders.root, LOCAL_SETTINGS);
  const denyList = { at: ["permissions", "deny"], entry: (command: string) => `Bash(${command})` };
  return [
    { path: path.join(claudeUserDir(folders), "settings.json"), scope: "user", install: "merged" },
    {
      path: path.join(folders.root, SHARED_SETTINGS),
      scope: "project",
      install: "merged",
      denyList,
      overriddenBy: local,
    },
    // A start in a subdirectory skips the shared file but loads this one. Identical commands fire once.
    { path: local, scope: "project", install: "merged", local: true },
    ...MANAGED_FOLDERS.map((folder) => ({ path: `${folder}/managed-settings.json`, scope: "managed" as const })),
  ];
}

const switches: Switch[] = [
  { key: "disableAllHooks", value: NOT_FALSE, overridable: true },
  { key: "allowManagedHooksOnly", value: NOT_FALSE, certainIn: ["managed"] },
  { key: "enabledPlugins.*rulesmith*", value: FALSE, certainIn: [] },
  { key: "env.NODE_OPTIONS", value: /--require|--import|-r /, certainIn: [] },
  ...OFF_VARIABLES.map((name): Switch => ({ key: `env.${name}`, value: TRUE, certainIn: ["user"] })),
  ...GUARD_VARIABLES.map((name) => ({ key: `env.${name}`, value: /^/, certainIn: [] })),
];

/** Whether the settings switch on a plugin that `rulesmith plugin` wrote. The strongest file that names it decides. */
export function hasPlugin(folders: Folders, readText: ClientCommand["readText"]): boolean {
  const values = files(folders).flatMap((file) => [...settings.read(file, readText(file.path) ?? "").values]);
  return values.findLast(([key]) => key.startsWith("enabledPlugins.rulesmith@"))?.[1] === "true";
}

/** Guard may be installed as a plugin. A command that names no plugin can disable them all. */
function removesPlugin(args: readonly string[]): string | undefined {
  const [group, ...words] = args.filter((arg) => !/^(?:-|marketplace$|user$|project$|local$)/.test(arg));
  const [verb = "", name] = words;
  const removes = /^plugins?$/.test(group ?? "") && ["disable", "uninstall", "remove", "rm"].includes(verb);
  return removes && (!name || !isKnown(name) || /rulesmith|guard/i.test(name)) ? `${group} ${verb}` : undefined;
}

function skipsHooks({ args, readText }: ClientCommand, scope: InstallTarget["scope"]): string | undefined {
  const sources = optionValues(args, "--setting-sources").at(-1);
  if (sources !== undefined && isKnown(sources) && !sources.includes(scope))
    return `--setting-sources ${sources}`.trim();
  const given = optionValues(args, "--settings").map((value) =>
    /^\s*\{/.test(value) ? value : (readText(value) ?? ""),
  );
  const isOff = (text: string) => settings.read({ path: "", scope: "user" }, text).switchedOff.length > 0;
  if (given.some(isOff)) return "--settings";
  return /^config set .*disableAllHooks true/.test(args.join(" ")) ? "config set" : removesPlugin(args);
}

export const settings = defineSettings({
  programs: ["claude", "claude-code"],
  files,
  switches,
  // Naming the function here would load its lazy module on every hook call.
  invalidValues: (values) => invalidValues(values),
  offFlags: ["--bare", "--safe-mode", "--restricted"],
  offVariables: Object.fromEntries(OFF_VARIABLES.map((name) => [name, TRUE])),
  skipsHooks,
});

/** A PATH in the settings replaces the one that the client was started with, and is not expanded. */
export function hookEnv(target: InstallTarget, readText: ClientCommand["readText"]): Env {
  const PATH = files(target)
    .map((file) => settings.read(file, readText(file.path) ?? ""))
    .flatMap(({ invalid, values }) => (invalid.length > 0 ? [] : (values.get("env.PATH") ?? [])))
    .at(-1);
  return PATH === undefined ? {} : { PATH };
}
