import fs from "node:fs";
import path from "node:path";
import { CLIENTS } from "../../clients/index.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { projectPolicyFile } from "../../policy/files.ts";
import { GUARD_DIR } from "../../workspace/root.ts";
import { runtimeDir } from "../../workspace/runtime.ts";
import { LOG_PATH } from "../instructions/log.ts";
import { Draft } from "./draft.ts";
import { removeGitHooks } from "./git-hooks.ts";
import { removeOwnFiles } from "./own-files.ts";
import { committedInstallRecord, installRecordPath, keyOf, readInstallRecord } from "./records.ts";
import { removeRuntime } from "./runtime.ts";
import { removeFromSettings } from "./settings.ts";
import { installTarget, isHome, sharedSettings } from "./target.ts";
import { uncoverClone } from "./this-clone.ts";

export interface UninstallPlan {
  target: InstallTarget;
  draft: Draft;
  /** Files that stay, because the user has written in them. */
  kept: string[];
}

/** Works out the removal of what `init` added. Hooks go before their runtime and the manifest last, so it can be rerun. */
export function planUninstall(workspace: Workspace, scope: InstallTarget["scope"]): UninstallPlan {
  const target = installTarget(scope, workspace);
  const install = readInstallRecord(target) ?? committedInstallRecord(target);
  const draft = new Draft();
  if (scope === "project" && isHome(workspace)) return { target, draft, kept: [] };
  for (const file of sharedSettings(target, CLIENTS)) {
    removeFromSettings(draft, file, install?.settings[keyOf(target, file.path)]);
  }
  const kept = removeOwnFiles(draft, target, install);
  if (scope === "project") {
    const policy = projectPolicyFile(workspace);
    if (draft.bytes(policy) && !kept.includes(policy)) kept.push(policy);
    uncoverClone(draft, target);
    removeGitHooks(draft, workspace);
    removeLogs(draft, path.join(target.root, GUARD_DIR, "local"));
    removeInstructionLog(draft, path.join(target.root, LOG_PATH));
  }
  removeRuntime(draft, runtimeDir(target));
  draft.put(installRecordPath(target), undefined);
  return { target, draft, kept };
}

/** Links are not followed, so that nothing outside the folder is touched. */
function removeLogs(draft: Draft, folder: string): void {
  if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    if (entry.isFile()) draft.put(path.join(folder, entry.name), undefined);
    else removeLogs(draft, path.join(folder, entry.name));
  }
}

/** The folder may hold the user's own logs, and its ignore file their own lines. */
function removeInstructionLog(draft: Draft, log: string): void {
  const [folder, name] = [path.dirname(log), path.basename(log)];
  if (!fs.lstatSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
  for (const file of fs.readdirSync(folder)) if (file.startsWith(name)) draft.put(path.join(folder, file), undefined);
  const ignoreFile = path.join(folder, ".gitignore");
  const rest = draft.text(ignoreFile)?.replace(`\n/${name}*\n`, "");
  draft.put(ignoreFile, rest === "/.gitignore" ? undefined : rest);
}
