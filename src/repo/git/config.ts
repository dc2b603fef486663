import path from "node:path";
import type { GitRepo } from "../../model/git-repo.ts";
import type { Env, Repo } from "../../model/repo.ts";
import { wildcard } from "../../model/wildcard.ts";
import { type ConfigEntry, configKey, isTrue, parseConfig, splitWords } from "./config-syntax.ts";
import { after, currentBranch } from "./refs.ts";

/** Git's own limit, which also ends a cycle. */
const MOST_INCLUDE_DEPTH = 10;

const known = new WeakMap<Repo, Map<string, ConfigEntry[]>>();

/** The system's, the user's and the repository's config files, with their includes. Later entries win. */
export function readConfig(git: GitRepo | undefined, repo: Repo, env: Env = repo.env): ConfigEntry[] {
  const files = configFiles(git, repo, env);
  const key = files.join("\n");
  const byFiles = known.get(repo) ?? new Map<string, ConfigEntry[]>();
  const entries = byFiles.get(key) ?? files.flatMap((file) => readFile(file, git, repo, 0));
  known.set(repo, byFiles.set(key, entries));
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

function configFiles(git: GitRepo | undefined, { home }: Repo, env: Env): string[] {
  const system = isTrue(env.GIT_CONFIG_NOSYSTEM) ? [] : [env.GIT_CONFIG_SYSTEM ?? "/etc/gitconfig"];
  const user = env.GIT_CONFIG_GLOBAL
    ? [env.GIT_CONFIG_GLOBAL]
    : [path.join(env.XDG_CONFIG_HOME || path.join(home, ".config"), "git", "config"), path.join(home, ".gitconfig")];
  const own = git ? [path.join(git.commonDir, "config"), path.join(git.gitDir, "config.worktree")] : [];
  return [...system, ...user, ...own];
}

function readFile(file: string, git: GitRepo | undefined, repo: Repo, depth: number): ConfigEntry[] {
  if (depth > MOST_INCLUDE_DEPTH || !repo.kindOf(file)) return [];
  const folder = path.dirname(file);
  return parseConfig(repo.readText(file) ?? "").flatMap(([key, value]): ConfigEntry[] => {
    const condition = key.endsWith(".path") ? after("includeif.", key.slice(0, -".path".length)) : undefined;
    const included = condition ? git && holds(condition, folder, git, repo) : key === "include.path";
    return included ? readFile(path.resolve(folder, expandHome(value, repo)), git, repo, depth + 1) : [[key, value]];
  });
}

function holds(condition: string, folder: string, git: GitRepo, repo: Repo): boolean {
  const [, kind, pattern = ""] = /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.*)/.exec(condition) ?? [];
  if (kind === undefined) return false;
  if (kind === "onbranch") return fits(currentBranch(git, repo) ?? "", pattern);
  if (kind.startsWith("hasconfig")) {
    const own = parseConfig(repo.readText(path.join(git.commonDir, "config")) ?? "");
    return own.some(([key, url]) => /^remote\..+\.url$/.test(key) && fits(url, pattern));
  }
  const full = pattern.startsWith("./") ? folder + pattern.slice(1) : expandHome(pattern, repo);
  const anchored = path.isAbsolute(full) ? repo.realPath(full) + (full.endsWith("/") ? "/" : "") : `**/${full}`;
  return fits(git.gitDir, anchored, kind === "gitdir/i");
}

const expandHome = (file: string, { home }: Repo): string => (file.startsWith("~/") ? home + file.slice(1) : file);

/** A pattern that ends in a slash takes in all that lies under it. */
const fits = (text: string, pattern: string, ignoreCase = false): boolean =>
  wildcard(pattern.replace(/\/+$/, "/**"), { byFolder: true, ignoreCase })(text);
