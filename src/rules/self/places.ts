import path from "node:path";
import { UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { userCacheDir, userConfigDir } from "../../lib/user-folders.ts";
import { isWithin, projectPath } from "../../workspace/paths.ts";
import { GUARD_DIR } from "../../workspace/root.ts";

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
const isOneOf = (places: string[], file: string, workspace: Workspace): boolean =>
  places.some(
    (place) =>
      place === file ||
      (file.endsWith(path.extname(place) || place) && workspace.realPath(place) === workspace.realPath(file)),
  );

/** Guard's folder in the project and the person's own, each by its parts. */
export const guardFiles = (workspace: Workspace): string[] =>
  [path.join(workspace.root, GUARD_DIR), userConfigDir(workspace.env)].flatMap((folder) =>
    GUARD_PARTS.map((part) => path.join(folder, part)),
  );

/** A folder of Guard's deeper in the project counts too: it would rule a client that starts there. */
export function isGuardFile(file: string, workspace: Workspace): boolean {
  const liesInFolder = (resolve: (place: string) => string): boolean => {
    const base = [workspace.root, workspace.home].map(resolve).find((folder) => isWithin(resolve(file), folder));
    return (
      (base !== undefined && GUARD_FILE.test(projectPath(resolve(file), base))) ||
      isWithin(resolve(file), resolve(userConfigDir(workspace.env)))
    );
  };
  return (
    liesInFolder((place) => place) ||
    liesInFolder(workspace.realPath) ||
    isOneOf(guardFiles(workspace), file, workspace)
  );
}

/** The cache holds compiled policies and code, so writing it is as good as writing them. */
export const isInCache = (file: string, workspace: Workspace): boolean =>
  isWithin(path.dirname(file), userCacheDir(workspace.env));

const knownSettings = new WeakMap<Workspace, string[]>();

/** Every client's settings, and the git hooks, as absolute paths. */
export function settingsFiles(workspace: Workspace): string[] {
  const known = knownSettings.get(workspace);
  if (known) return known;
  const files = [...workspace.hookSettings, ...GIT_HOOKS].flatMap((name) => {
    if (!name.startsWith("~/")) return path.join(workspace.root, name);
    const moved = Object.entries(MOVED_BY).flatMap(([prefix, variable]) => {
      const folder = workspace.env[variable];
      return folder && name.startsWith(prefix) ? path.join(folder, name.slice(prefix.length)) : [];
    });
    return [path.join(workspace.home, name.slice(2)), ...moved];
  });
  knownSettings.set(workspace, files);
  return files;
}

export function isSettingsFile(file: string, workspace: Workspace): boolean {
  const name = file.toLowerCase();
  const isNested = isWithin(file, workspace.root) && workspace.hookSettings.some((each) => name.endsWith(`/${each}`));
  return isNested || isOneOf(settingsFiles(workspace), file, workspace);
}

export const isGitHook = (file: string): boolean => GIT_HOOKS.some((name) => file.endsWith(name));
