import path from "node:path";
import { userCacheDir, userConfigDir } from "../../disk/user-folders.ts";
import type { Repo } from "../../model/repo.ts";
import { UNKNOWN } from "../../model/unknown.ts";
import { isWithin, projectPath } from "../../repo/paths.ts";
import { GUARD_DIR } from "../../repo/root.ts";

/** What in Guard's folder decides its verdicts. Logs, and drafts under other names, do not. */
const GUARD_PARTS = ["policy.yaml", "policy.yml", "runtime", "install.json"];
const GUARD_FILE = new RegExp(
  `(?:^|/)\\.rulesmith(?:/(?:policy\\.ya?ml|runtime(?:/.*)?|install\\.json|\\*\\*|[^/]*${UNKNOWN}.*))?$`,
  "i",
);
const GIT_HOOKS = [".git/hooks/pre-commit", ".git/hooks/pre-push", ".husky/pre-commit", ".husky/pre-push"];
/** The variables by which a person moves a client's own folder. */
const MOVED_BY = { "~/.claude/": "CLAUDE_CONFIG_DIR", "~/.codex/": "CODEX_HOME", "~/.config/": "XDG_CONFIG_HOME" };

/** Whether one of `places` is this file or a link to it. Links cost time to follow, and seldom change a file's type. */
const isOneOf = (places: string[], file: string, repo: Repo): boolean =>
  places.some(
    (place) =>
      place === file || (file.endsWith(path.extname(place) || place) && repo.realPath(place) === repo.realPath(file)),
  );

/** Guard's folder in the project and the person's own, each by its parts. */
export const guardFiles = (repo: Repo): string[] =>
  [path.join(repo.root, GUARD_DIR), userConfigDir(repo.env)].flatMap((folder) =>
    GUARD_PARTS.map((part) => path.join(folder, part)),
  );

/** A folder of Guard's deeper in the project counts too: it would rule a client that starts there. */
export function isGuardFile(file: string, repo: Repo): boolean {
  const liesInFolder = (resolve: (place: string) => string): boolean => {
    const base = [repo.root, repo.home].map(resolve).find((folder) => isWithin(resolve(file), folder));
    return (
      (base !== undefined && GUARD_FILE.test(projectPath(resolve(file), base))) ||
      isWithin(resolve(file), resolve(userConfigDir(repo.env)))
    );
  };
  return liesInFolder((place) => place) || liesInFolder(repo.realPath) || isOneOf(guardFiles(repo), file, repo);
}

/** The cache holds compiled policies and code, so writing it is as good as writing them. */
export const isInCache = (file: string, repo: Repo): boolean => isWithin(path.dirname(file), userCacheDir(repo.env));

const knownSettings = new WeakMap<Repo, string[]>();

/** Every client's settings, and the git hooks, as absolute paths. */
export function settingsFiles(repo: Repo): string[] {
  const known = knownSettings.get(repo);
  if (known) return known;
  const files = [...repo.hookSettings, ...GIT_HOOKS].flatMap((name) => {
    if (!name.startsWith("~/")) return path.join(repo.root, name);
    const moved = Object.entries(MOVED_BY).flatMap(([prefix, variable]) => {
      const folder = repo.env[variable];
      return folder && name.startsWith(prefix) ? path.join(folder, name.slice(prefix.length)) : [];
    });
    return [path.join(repo.home, name.slice(2)), ...moved];
  });
  knownSettings.set(repo, files);
  return files;
}

export function isSettingsFile(file: string, repo: Repo): boolean {
  const name = file.toLowerCase();
  const isNested = isWithin(file, repo.root) && repo.hookSettings.some((each) => name.endsWith(`/${each}`));
  return isNested || isOneOf(settingsFiles(repo), file, repo);
}

export const isGitHook = (file: string): boolean => GIT_HOOKS.some((name) => file.endsWith(name));
