import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Env, Workspace } from "../../core/workspace.ts";
import { wildcard } from "../../lib/glob/wildcard.ts";
import { afterPrefix } from "../../lib/text.ts";
import { expandHome } from "../paths.ts";
import { type ConfigEntry, configKey, isTrue, parseConfig, splitWords } from "./config-syntax.ts";
import { currentBranch } from "./refs.ts";

/** Git's own limit, which also ends a cycle. */
const MAX_INCLUDE_DEPTH = 10;

const known = new WeakMap<Workspace, Map<string, ConfigEntry[]>>();

/** The system's, the user's and the repository's config files, with their includes. Later entries win. */
export function readConfig(git: GitRepo | undefined, workspace: Workspace, env: Env = workspace.env): ConfigEntry[] {
  const files = configFiles(git, workspace, env);
  const key = files.join("\n");
  const byFiles = known.get(workspace) ?? new Map<string, ConfigEntry[]>();
  const entries = byFiles.get(key) ?? files.flatMap((file) => readFile(file, git, workspace, 0));
  known.set(workspace, byFiles.set(key, entries));
  return entries;
}

/** The settings that git takes from its environment. */
export function envConfig(env: Env): ConfigEntry[] {
  const entries = env.GIT_CONFIG_PARAMETERS ? splitWords(env.GIT_CONFIG_PARAMETERS).map(parseSetting) : [];
  for (let index = 0; index < Number(env.GIT_CONFIG_COUNT); index++) {
    const key = env[`GIT_CONFIG_KEY_${index}`];
    if (key === undefined) break;
    entries.push([configKey(key), env[`GIT_CONFIG_VALUE_${index}`] ?? ""]);
  }
  return entries;
}

/** Reads `key=value`, as given to `git -c`. */
export function parseSetting(setting: string): ConfigEntry {
  const equals = setting.indexOf("=");
  return equals < 0 ? [configKey(setting), "true"] : [configKey(setting.slice(0, equals)), setting.slice(equals + 1)];
}

function configFiles(git: GitRepo | undefined, { home }: Workspace, env: Env): string[] {
  const system = isTrue(env.GIT_CONFIG_NOSYSTEM) ? [] : [env.GIT_CONFIG_SYSTEM ?? "/etc/gitconfig"];
  const user = env.GIT_CONFIG_GLOBAL
    ? [env.GIT_CONFIG_GLOBAL]
    : [path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), "git", "config"), path.join(home, ".gitconfig")];
  const own = git ? [path.join(git.commonDir, "config"), path.join(git.gitDir, "config.worktree")] : [];
  return [...system, ...user, ...own];
}

function readFile(file: string, git: GitRepo | undefined, workspace: Workspace, depth: number): ConfigEntry[] {
  if (depth > MAX_INCLUDE_DEPTH || !workspace.kindOf(file)) return [];
  const folder = path.dirname(file);
  return parseConfig(workspace.readText(file) ?? "").flatMap(([key, value]): ConfigEntry[] => {
    const condition = key.endsWith(".path") ? afterPrefix("includeif.", key.slice(0, -".path".length)) : undefined;
    const included = condition ? git && holds(condition, folder, git, workspace) : key === "include.path";
    return included
      ? readFile(path.resolve(folder, expandHome(value, workspace.home)), git, workspace, depth + 1)
      : [[key, value]];
  });
}

function holds(condition: string, folder: string, git: GitRepo, workspace: Workspace): boolean {
  const [, kind, pattern = ""] = /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.*)/.exec(condition) ?? [];
  if (kind === undefined) return false;
  if (kind === "onbranch") return fits(currentBranch(git, workspace) ?? "", pattern);
  if (kind.startsWith("hasconfig")) {
    const own = parseConfig(workspace.readText(path.join(git.commonDir, "config")) ?? "");
    return own.some(([key, url]) => /^remote\..+\.url$/.test(key) && fits(url, pattern));
  }
  const full = pattern.startsWith("./") ? folder + pattern.slice(1) : expandHome(pattern, workspace.home);
  const anchored = path.isAbsolute(full) ? workspace.realPath(full) + (full.endsWith("/") ? "/" : "") : `**/${full}`;
  return fits(git.gitDir, anchored, kind === "gitdir/i");
}

/** A pattern that ends in a slash takes in all that lies under it. */
const fits = (text: string, pattern: string, ignoreCase = false): boolean =>
  wildcard(pattern.replace(/\/+$/, "/**"), { byFolder: true, ignoreCase })(text);
