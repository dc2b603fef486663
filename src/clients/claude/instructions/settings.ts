import path from "node:path";
import picomatch from "picomatch";
import type { InstallTarget } from "../../../core/client-settings.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { readJson } from "../../../lib/read.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { isOwnHook, launcherOf, RUNTIME_ENTRY, runsGuard } from "../../../workspace/runtime.ts";
import { claudeUserDir, hasPlugin, LOCAL_SETTINGS, SHARED_SETTINGS, settings } from "../settings/index.ts";

interface Settings {
  hooks?: { InstructionsLoaded?: unknown };
  claudeMdExcludes?: unknown;
}

interface HookEntry {
  matcher?: string;
  hooks?: unknown;
}

/** The `load_reason` of a rule that loaded because a matching file was read. */
export const BY_GLOB = "path_glob_match";

const listOf = <Item>(value: unknown): (Item | null)[] => (Array.isArray(value) ? value : []);

const readSettings = ({ root }: Workspace, file: string): Settings =>
  readJson<Settings>(path.resolve(root, file)) ?? {};

function admitsGlobLoads(matcher: string | undefined): boolean {
  if (!matcher || matcher === "*") return true;
  if (/^[\w|, ]+$/.test(matcher)) return matcher.split(/[|, ]/).includes(BY_GLOB);
  try {
    return new RegExp(matcher).test(BY_GLOB);
  } catch {
    return false;
  }
}

const loadHooks = ({ hooks }: Settings): string[] =>
  listOf<HookEntry>(hooks?.InstructionsLoaded)
    .filter((entry) => admitsGlobLoads(entry?.matcher))
    .flatMap((entry) => listOf<{ command?: string }>(entry?.hooks))
    .map((hook) => String(hook?.command));

/**
 * What keeps Claude Code from telling rulesmith of each load. The uncommitted local settings cannot stand in for the
 * shared ones, as a teammate lacks them; a `--user` install can, in a project that has no install of its own.
 */
export function loadHookFault(workspace: Workspace): string | undefined {
  for (const file of settings.files(workspace).filter(({ scope }) => scope === "project")) {
    const name = projectPath(file.path, workspace.root);
    const { syntax, invalid, switchedOff } = settings.read(file, workspace.readText(file.path) ?? "");
    const flaw = syntax === "valid" ? invalid[0] && `has an invalid setting (${invalid[0]})` : "is not valid JSON";
    if (flaw) return `${name} ${flaw}, so Claude Code runs none of its hooks. Fix it.`;
    const off = switchedOff.find(({ certain }) => certain);
    if (off) return `${name} sets ${off.key}, so no load is logged. Remove that setting.`;
  }
  const hasRuntime = (scope: InstallTarget["scope"]): boolean =>
    workspace.kindOf(launcherOf({ ...workspace, scope })) === "file";
  const isWired = (file: string, scope: InstallTarget["scope"]): boolean =>
    loadHooks(readSettings(workspace, file)).some((command) =>
      isOwnHook(command) ? hasRuntime(scope) : runsGuard(command),
    );
  if (isWired(SHARED_SETTINGS, "project")) return undefined;
  if (!hasRuntime("project") && hasPlugin(workspace, workspace.readText)) return undefined;
  if (!hasRuntime("project") && isWired(path.join(claudeUserDir(workspace), "settings.json"), "user")) return undefined;
  return loadHooks(readSettings(workspace, SHARED_SETTINGS)).some(isOwnHook)
    ? `The InstructionsLoaded hook runs ${RUNTIME_ENTRY}, which is missing. Run \`rulesmith init\` and commit it.`
    : "The InstructionsLoaded hook is not wired, so no load is logged. Run `rulesmith init` and commit the result.";
}

/** Whether the project's `claudeMdExcludes` keeps the instruction file at an absolute path from loading. */
export function exclusionsOf(workspace: Workspace): (file: string) => boolean {
  const globs = [SHARED_SETTINGS, LOCAL_SETTINGS]
    .flatMap((file) => listOf<unknown>(readSettings(workspace, file).claudeMdExcludes))
    .filter((glob): glob is string => typeof glob === "string" && glob !== "");
  return picomatch(globs, { dot: true });
}
