import fs from "node:fs";
import path from "node:path";
import type { InstallTarget } from "../core/client-settings.ts";
import type { Workspace } from "../core/workspace.ts";
import { userConfigDir } from "../lib/user-folders.ts";
import { GUARD_DIR } from "./root.ts";

// Where an install keeps the runtime, and how to recognise a command that runs it.

export const RUNTIME_DIR = `${GUARD_DIR}/runtime`;
export const LAUNCHER = "rulesmith.cjs";
/** The POSIX shell script that hook entries run. It asks the resident process, or starts the launcher. */
export const HOOK_SCRIPT = "rulesmith.sh";
/** The runtime's list of its other files, one name on each line. */
export const FILE_LIST = "files.txt";
export const RUNTIME_ENTRY = `${RUNTIME_DIR}/${LAUNCHER}`;
/** In every hook entry that `init`, of any version, has written. */
export const RUNTIME_MARK = "rulesmith/runtime/";
/** Within a plugin's folder. */
export const PLUGIN_ENTRY = `runtime/${LAUNCHER}`;
export const PLUGIN_MANIFEST = ".claude-plugin/plugin.json";

export const runtimeDir = ({ scope, root, env }: InstallTarget): string =>
  scope === "user" ? path.join(userConfigDir(env), "runtime") : path.join(root, RUNTIME_DIR);

export const launcherOf = (target: InstallTarget): string => path.join(runtimeDir(target), LAUNCHER);

export const hasOwnRuntime = (root: string): boolean => fs.existsSync(path.join(root, RUNTIME_ENTRY));

/** How an agent starts rulesmith from a project's root. */
export const rulesmithIn = (root: string): string => (hasOwnRuntime(root) ? `node ${RUNTIME_ENTRY}` : "rulesmith");

/** Whether `init`, of any version, wrote this hook command. `init` and `uninstall` touch no other. */
export const isOwnHook = (command: string): boolean =>
  /rulesmith\/runtime\/rulesmith\.(?:sh\b.* \. "?\$r|cjs(?:.* "?\$r)?["']? hook\b)/.test(command);

/** Whether a hook's command or a git hook starts Guard in any way, so also one that a person wrote by hand. */
export const runsGuard = (text = ""): boolean => /rulesmith(?:\.cjs|\.sh\b|\b["']? +(?:hook|scan)\b)/.test(text);

/** The folder of the running build. Source that runs unbuilt has none. */
const OWN_DIR = typeof __dirname === "string" ? __dirname : undefined;

/** The folder of the plugin that carries the running build, if one does. */
export function runningPlugin(): string | undefined {
  if (!OWN_DIR || path.basename(OWN_DIR) !== path.dirname(PLUGIN_ENTRY)) return undefined;
  const folder = path.dirname(OWN_DIR);
  return fs.existsSync(path.join(folder, PLUGIN_MANIFEST)) ? folder : undefined;
}

/** The install that the running build belongs to. A package that a project calls by itself counts as the project's. */
export function runningInstall(workspace: Workspace): InstallTarget["scope"] | "plugin" {
  if (runningPlugin()) return "plugin";
  // A dotfile manager may have linked a person's install at any level.
  const userLauncher = workspace.realPath(launcherOf({ ...workspace, scope: "user" }));
  return OWN_DIR && workspace.realPath(path.join(OWN_DIR, LAUNCHER)) === userLauncher ? "user" : "project";
}
