import { execFileSync } from "node:child_process";
import path from "node:path";
import { findClient } from "../../clients/index.ts";
import type { SettingsFile } from "../../clients/protocol/setup.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { EventOf } from "../../core/event.ts";
import type { Workspace } from "../../core/workspace.ts";
import { readText } from "../../lib/read.ts";
import { RUNTIME_ENTRY, runningInstall } from "../../workspace/runtime.ts";
import { cloneAt } from "./clone.ts";

const holdsHooks = (file: SettingsFile): boolean => {
  const text = readText(file.path) ?? "";
  const commands = JSON.stringify(file.hooks).match(/"command":"(?:[^"\\]|\\.)*"/g) ?? [];
  return commands.every((command) => text.includes(command.slice('"command":'.length)));
};

/** After a start at the root, makes the hooks reach a client that is later started in a subdirectory. */
export function coverSubdirectories(event: EventOf<"session-start">, workspace: Workspace): void {
  const launcher = readText(path.join(workspace.root, RUNTIME_ENTRY));
  const clone = launcher && cloneAt(workspace.root);
  if (!clone) return;
  const target: InstallTarget = { ...workspace, scope: "project", root: clone.mainRoot };
  const files = findClient(event.agent)?.setup.files(target) ?? [];
  const local = files.filter((file): file is SettingsFile => file.kind === "settings" && file.local === true);
  // The launcher holds the build's hash, so it stands for the whole spare runtime.
  const hasSpare = readText(path.join(clone.gitDir, RUNTIME_ENTRY)) === launcher;
  if (local.length === 0 || (hasSpare && local.every(holdsHooks))) return;
  // A person's own install, or a plugin, writes nothing into a project.
  if (runningInstall(workspace) !== "project") return;

  // This is needed once in a clone, so the editing is left to the CLI.
  execFileSync(process.execPath, [event.hook.launcher, "init", "--this-clone"], {
    cwd: workspace.root,
    env: workspace.env,
    stdio: "pipe",
    timeout: 7000,
  });
}
