import fs from "node:fs";
import path from "node:path";
import type { Client } from "../../clients/client.ts";
import { CLIENTS } from "../../clients/index.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { formatJson } from "../../lib/json-format.ts";
import { projectPolicyFile } from "../../policy/files.ts";
import { isWithin } from "../../workspace/paths.ts";
import { runtimeDir } from "../../workspace/runtime.ts";
import { LOCAL_DIR } from "../../workspace/state.ts";
import { LOG_PATH } from "../instructions/log.ts";
import { Draft } from "./draft.ts";
import { removeGitHooks } from "./git-hooks.ts";
import { removeOwnFiles, skillFolders } from "./own-files.ts";
import { committedInstallRecord, installRecordPath, keyOf, readInstallRecord } from "./records.ts";
import { removeRuntime } from "./runtime.ts";
import { removeFromSettings } from "./settings.ts";
import { clientsIn, installTarget, isHome, localSettings, setupFiles, sharedSettings } from "./target.ts";
import { coverClone, uncoverClone } from "./this-clone.ts";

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
  const kept = removeOwnFiles(draft, workspace, target, install);
  if (scope === "project") {
    const policy = projectPolicyFile(workspace);
    if (draft.bytes(policy) && !kept.includes(policy)) kept.push(policy);
    uncoverClone(draft, target);
    removeGitHooks(draft, workspace);
    removeLogs(draft, path.join(target.root, LOCAL_DIR));
    removeInstructionLog(draft, path.join(target.root, LOG_PATH));
  }
  removeRuntime(draft, runtimeDir(target));
  draft.put(installRecordPath(target), undefined);
  return { target, draft, kept };
}

/** Takes some clients out of an install. With the last of them, the whole install goes. */
export function planDrop(workspace: Workspace, scope: InstallTarget["scope"], clients: Client[]): UninstallPlan {
  const target = installTarget(scope, workspace);
  const old = readInstallRecord(target);
  const dropped = clientsIn(old).filter((client) => clients.includes(client));
  if (!old || dropped.length === 0) return { target, draft: new Draft(), kept: [] };
  const names = dropped.map(({ name }) => name);
  const agents = old.agents.filter((name) => !names.includes(name));
  if (agents.length === 0) return planUninstall(workspace, scope);

  const install = { ...structuredClone(old), agents, dropped: [...(old.dropped ?? []), ...names] };
  const placesOf = (some: Client[]) => [
    ...setupFiles(target, some).map((file) => file.path),
    ...skillFolders(target, some),
  ];
  // Two clients may share a file.
  const needed = placesOf(clientsIn(install));
  const places = placesOf(dropped).filter((place) => !needed.includes(place));
  const draft = new Draft();
  for (const file of sharedSettings(target, dropped).filter((each) => places.includes(each.path))) {
    const key = keyOf(target, file.path);
    removeFromSettings(draft, file, install.settings[key]);
    delete install.settings[key];
  }
  const kept = removeOwnFiles(draft, workspace, target, install, (file) =>
    places.some((place) => isWithin(file, place)),
  );
  if (localSettings(target, dropped).length > 0) {
    uncoverClone(draft, target);
    coverClone(draft, target, clientsIn(install), install.gitHooks);
  }
  draft.put(installRecordPath(target), formatJson(install));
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
