import fs from "node:fs";
import path from "node:path";
import type { Client } from "../../clients/client.ts";
import { CLIENTS } from "../../clients/index.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { VERSION } from "../../lib/build.ts";
import { UserError } from "../../lib/errors.ts";
import { projectPolicyFile } from "../../policy/files.ts";
import { RUNTIME_ENTRY, runtimeDir } from "../../workspace/runtime.ts";
import { type Change, Draft } from "./draft.ts";
import { putGitHooks } from "./git-hooks.ts";
import { linterNotes } from "./linters.ts";
import { putOwnFiles } from "./own-files.ts";
import {
  committedInstallRecord,
  type InstallRecord,
  installRecordPath,
  keyOf,
  readInstallRecord,
  recorded,
} from "./records.ts";
import { digestsIn, isNewerThanThis, isRunning, putRuntime, runningDir } from "./runtime.ts";
import { SettingsEditor } from "./settings.ts";
import { putPolicy } from "./starter-policy.ts";
import { staticEntries } from "./static-layer.ts";
import { clientsIn, installTarget, isHome, openShared, setupFiles, sharedSettings } from "./target.ts";
import { coverClone } from "./this-clone.ts";

/** Each adds to what is installed already, which is always brought up to date. */
export interface InitOptions {
  scope?: InstallTarget["scope"];
  /** Without these: the default agent, and each that is in use here. */
  agents?: Client[];
  gitHooks?: boolean;
  github?: boolean;
}

export interface InitPlan {
  target: InstallTarget;
  install: InstallRecord;
  draft: Draft;
  changes: Change[];
  notes: string[];
}

function clientsInUse(target: InstallTarget): Client[] {
  const signsOf = (client: Client): string[] =>
    target.scope === "project"
      ? client.setup.signs.map((sign) => path.join(target.root, sign))
      : setupFiles(target, [client]).map((file) => path.dirname(file.path));
  return CLIENTS.filter((client, index) => index === 0 || signsOf(client).some((sign) => fs.existsSync(sign)));
}

function refuseMisuse(
  target: InstallTarget,
  workspace: Workspace,
  options: InitOptions,
  old: InstallRecord | undefined,
): void {
  if (target.scope === "user" && (options.gitHooks || options.github)) {
    throw new UserError("--git-hooks and --github belong to one project, so they do not go with --user.", 2);
  }
  if (target.scope === "project" && isHome(workspace)) {
    throw new UserError(
      `${target.root} is your home folder. Run this in a project, or guard all of them with \`rulesmith init --user\`.`,
      2,
    );
  }
  if (old && isNewerThanThis(old)) {
    const other = target.scope === "project" ? `, or run the project's own copy: node ${RUNTIME_ENTRY} init` : ".";
    throw new UserError(`rulesmith ${old.rulesmith} is installed here, and this is ${VERSION}. Upgrade it${other}`);
  }
}

/** Works out an install or update, and writes nothing. */
export async function planInit(workspace: Workspace, options: InitOptions = {}): Promise<InitPlan> {
  const target = installTarget(options.scope ?? "project", workspace);
  const old = readInstallRecord(target);
  refuseMisuse(target, workspace, options, old);
  const project = target.scope === "project" ? await openShared(workspace) : undefined;
  const wanted = [...clientsIn(old), ...(options.agents?.length ? options.agents : clientsInUse(target))];
  const clients = CLIENTS.filter((client) => wanted.includes(client));
  const install: InstallRecord = {
    version: 1,
    rulesmith: VERSION,
    agents: clients.map((client) => client.name),
    gitHooks: options.gitHooks || old?.gitHooks,
    github: options.github || old?.github,
    appsScript: old?.appsScript,
    // A runtime cannot vouch for itself.
    runtime: old && isRunning(runtimeDir(target)) ? old.runtime : digestsIn(runningDir()),
    files: { ...old?.files },
    settings: {},
  };

  // The runtime comes before the hooks that need it, so that a run which is cut short blocks nobody.
  const edits = new Draft();
  putRuntime(edits, runtimeDir(target));
  const notes = putOwnFiles(edits, workspace, target, install);
  if (project) {
    notes.push(...putPolicy(edits, workspace, target, install), ...(old ? [] : linterNotes(workspace)));
    coverClone(edits, target, clients, install.gitHooks);
  }
  const records = (old ?? committedInstallRecord(target))?.settings;
  for (const file of sharedSettings(target, clients)) {
    const key = keyOf(target, file.path);
    const settings = new SettingsEditor(file, edits.text(file.path), records?.[key]);
    settings.putHooks();
    if (project) settings.putDenied(staticEntries(project, file));
    edits.put(file.path, settings.text);
    install.settings[key] = settings.record;
  }
  if (install.gitHooks) putGitHooks(edits, workspace);
  const draft = recorded(edits, target, old, install);
  return { target, install, draft, changes: draft.changes(), notes };
}

/** Installs or updates Guard in the project, as `rulesmith init` does. */
export async function installGuard(workspace: Workspace, options: InitOptions = {}): Promise<InitPlan> {
  const plan = await planInit(workspace, options);
  plan.draft.apply([workspace.root, workspace.home]);
  return plan;
}

/** Adds only what git does not carry, to a clone of a project that has an install. */
export function initThisClone(workspace: Workspace): void {
  const target = installTarget("project", workspace);
  const draft = new Draft();
  coverClone(draft, target, clientsIn(readInstallRecord(target)));
  draft.apply([workspace.root]);
}

/** The files that a teammate's clone needs. */
export function filesToCommit(target: InstallTarget, install: InstallRecord): string[] {
  const inRoot = [
    ...Object.keys(install.settings),
    ...Object.keys(install.files),
    keyOf(target, projectPolicyFile(target)),
  ];
  return [
    ...[...new Set(inRoot)].map((key) => path.join(target.root, key)),
    ...Object.keys(install.runtime).map((name) => path.join(runtimeDir(target), name)),
    installRecordPath(target),
  ];
}
