import path from "node:path";
import { UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { userCacheDir, userConfigDir } from "../../lib/user-folders.ts";
import { isWithin, projectPath } from "../../workspace/paths.ts";
import { COPIES_DIR, GUARD_DIR, INSTALL_RECORD, POLICY_NAMES } from "../../workspace/root.ts";
import { PLUGIN_MANIFEST, runningPlugin } from "../../workspace/runtime.ts";

/** What in Guard's folder decides its verdicts. Logs, and drafts under other names, do not. */
const GUARD_PARTS = [...POLICY_NAMES, COPIES_DIR, "runtime", INSTALL_RECORD];
/** A plugin's folder also holds its hooks. */
const PLUGIN_PARTS = [...GUARD_PARTS, "hooks", path.dirname(PLUGIN_MANIFEST)];
const GUARD_FILE = new RegExp(
  `(?:^|/)\\.rulesmith(?:/(?:policy\\.ya?ml|(?:runtime|packs)(?:/.*)?|install\\.json|\\*\\*|[^/]*${UNKNOWN}.*))?$`,
  "i",
);

/** Whether two paths are one file, or links to it. Links cost time to follow, and seldom change a file's extension. */
export const isSameFile = (known: string, file: string, workspace: Workspace): boolean =>
  known === file ||
  (file.endsWith(path.extname(known) || known) && workspace.realPath(known) === workspace.realPath(file));

function pluginFiles(): string[] {
  const folder = runningPlugin();
  return folder ? PLUGIN_PARTS.map((part) => path.join(folder, part)) : [];
}

/** Guard's folder in the project, the person's own and the running plugin's, each by its parts. */
export const guardFiles = (workspace: Workspace): string[] => [
  ...[path.join(workspace.root, GUARD_DIR), userConfigDir(workspace.env)].flatMap((folder) =>
    GUARD_PARTS.map((part) => path.join(folder, part)),
  ),
  ...pluginFiles(),
];

/** A folder of Guard's deeper in the project counts too: it would rule a client that starts there. */
export function isGuardFile(file: string, workspace: Workspace): boolean {
  const liesInFolder = (resolve: (path: string) => string): boolean => {
    const base = [workspace.root, workspace.home].map(resolve).find((folder) => isWithin(resolve(file), folder));
    return (
      (base !== undefined && GUARD_FILE.test(projectPath(resolve(file), base))) ||
      [userConfigDir(workspace.env), ...pluginFiles()].some((folder) => isWithin(resolve(file), resolve(folder)))
    );
  };
  return (
    liesInFolder((same) => same) ||
    liesInFolder(workspace.realPath) ||
    guardFiles(workspace).some((known) => isSameFile(known, file, workspace))
  );
}

/** The cache holds compiled policies and code, so writing it is as good as writing them. */
export const isInCache = (file: string, workspace: Workspace): boolean =>
  isWithin(path.dirname(file), userCacheDir(workspace.env));
