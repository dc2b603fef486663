import path from "node:path";
import type { InstallTarget } from "../core/client-settings.ts";
import type { Workspace } from "../core/workspace.ts";
import { userConfigDir } from "../lib/user-folders.ts";
import { GUARD_DIR } from "./root.ts";

// Where an install keeps the runtime, and how to recognise a command that runs it.

export const RUNTIME_DIR = `${GUARD_DIR}/runtime`;
export const LAUNCHER = "rulesmith.cjs";
/** The runtime's list of its other files, one name on each line. */
export const FILE_LIST = "files.txt";
export const RUNTIME_ENTRY = `${RUNTIME_DIR}/${LAUNCHER}`;

export const runtimeDir = ({ scope, root, env }: InstallTarget): string =>
  scope === "user" ? path.join(userConfigDir(env), "runtime") : path.join(root, RUNTIME_DIR);

export const launcherOf = (target: InstallTarget): string => path.join(runtimeDir(target), LAUNCHER);

/** Whether `init`, of any version, wrote this hook command. `init` and `uninstall` touch no other. */
export const isOwnHook = (command: string): boolean =>
  /rulesmith\/runtime\/rulesmith\.cjs(?:.* "?\$r)?["']? hook\b/.test(command);

/** Whether a hook's command or a git hook starts Guard in any way, so also one that a person wrote by hand. */
export const runsGuard = (text = ""): boolean => /rulesmith(?:\.cjs|\b["']? +(?:hook|scan)\b)/.test(text);

/** Whether a launcher is that of a `--user` install, which a dotfile manager may have linked at any level. */
export const isUserLauncher = (launcher: string, workspace: Workspace): boolean =>
  workspace.realPath(launcher) === workspace.realPath(launcherOf({ ...workspace, scope: "user" }));
