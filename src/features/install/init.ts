import fs from "node:fs";
import path from "node:path";
import type { Client } from "../../clients/client.ts";
import { CLIENTS, DEFAULT_CLIENT } from "../../clients/index.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { VERSION } from "../../lib/build.ts";
import { UserError } from "../../lib/errors.ts";
import { unique } from "../../lib/list.ts";
import { withoutBom } from "../../lib/text-file.ts";
import { personalPolicyFile, projectPolicyFile } from "../../policy/files.ts";
import { sourceIn } from "../../policy/load.ts";
import { isWithin } from "../../workspace/paths.ts";
import { COPIES_DIR, GUARD_DIR } from "../../workspace/root.ts";
import { RUNTIME_ENTRY, runtimeDir } from "../../workspace/runtime.ts";
import type { CopyChange } from "../extends/changes.ts";
import { type Copies, copiesIn, putCopies } from "../extends/copies.ts";
import { BUILT_IN_RULES } from "../packs.ts";
import { projectUnder } from "../project.ts";
import { carryState } from "./carry-state.ts";
import { type Change, Draft } from "./draft.ts";
import { putGitHooks } from "./git-hooks.ts";
import { linterNotes } from "./linters.ts";
import { otherHookNotes, upgradeNotes } from "./news.ts";
import { putOwnFiles, skillFolders } from "./own-files.ts";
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
import { clientsIn, installTarget, isHome, setupFiles, sharedSettings } from "./target.ts";
import { coverClone } from "./this-clone.ts";

/** Each adds to what is installed already, which is always brought up to date. */
export interface InitOptions {
  scope?: InstallTarget["scope"];
  /** Without these: the default agent, and each that is in use here. */
  agents?: Client[];
  gitHooks?: boolean;
  github?: boolean;
  /** False leaves out the `/forge` skill, from now on. */
  skill?: boolean;
  /** Fetches the packs under `extends` again. */
  updatePacks?: boolean;
}

export interface InitPlan {
  target: InstallTarget;
  install: InstallRecord;
  draft: Draft;
  changes: Change[];
  packs: CopyChange[];
  notes: string[];
}

function clientsInUse(target: InstallTarget): Client[] {
  const signsOf = (client: Client): string[] =>
    target.scope === "project"
      ? client.setup.signs.map((sign) => path.join(target.root, sign))
      : setupFiles(target, [client]).map((file) => path.dirname(file.path));
  return CLIENTS.filter((client) => client === DEFAULT_CLIENT || signsOf(client).some((sign) => fs.existsSync(sign)));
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

/** The copies of what the install's own policy extends: the project's, or with `--user` the person's. */
function putPacks(draft: Draft, workspace: Workspace, { scope }: InstallTarget, update?: boolean): Copies {
  const file = scope === "user" ? personalPolicyFile(workspace) : projectPolicyFile(workspace);
  const stored = sourceIn(scope === "user" ? "person" : "project", path.dirname(file));
  return putCopies(draft, workspace, {
    policy: { file, text: withoutBom(draft.bytes(file)?.toString() ?? "") },
    stored,
    update,
  });
}

/** Works out an install or update, and writes nothing. */
export function planInit(workspace: Workspace, options: InitOptions = {}): InitPlan {
  const target = installTarget(options.scope ?? "project", workspace);
  const old = readInstallRecord(target);
  refuseMisuse(target, workspace, options, old);
  const found = clientsInUse(target).filter(({ name }) => !old?.dropped?.includes(name));
  const wanted = [...clientsIn(old), ...(options.agents?.length ? options.agents : found)];
  const clients = CLIENTS.filter((client) => wanted.includes(client));
  const dropped = old?.dropped?.filter((name) => !clients.some((client) => client.name === name));
  const install: InstallRecord = {
    version: 1,
    rulesmith: VERSION,
    agents: clients.map((client) => client.name),
    dropped: dropped?.length ? dropped : undefined,
    rules: BUILT_IN_RULES.map(({ id }) => id),
    skill: (options.skill ?? old?.skill) === false ? false : undefined,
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
  const copies = putPacks(edits, workspace, target, options.updatePacks);
  const project = target.scope === "project" ? projectUnder(copies.policy, workspace) : undefined;
  const notes = [...copies.policy.notices, ...putOwnFiles(edits, workspace, target, { old, install })];
  if (project) {
    notes.push(...putPolicy(edits, workspace, target, install));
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
  if (old) notes.push(...upgradeNotes(target, old, copies.policy));
  notes.push(...otherHookNotes(target, clients, edits));
  if (project) notes.push(...linterNotes(workspace, laidOutFiles(target, install)));
  const draft = recorded(edits, target, old, install);
  return { target, install, draft, changes: draft.changes(), packs: copies.changes, notes };
}

/** Installs or updates Guard in the project, as `rulesmith init` does. */
export function installGuard(workspace: Workspace, options: InitOptions = {}): InitPlan {
  const plan = planInit(workspace, options);
  plan.draft.apply([workspace.root, workspace.home]);
  if (plan.target.scope === "project") carryState(workspace);
  return plan;
}

/** Adds only what git does not carry, to a clone of a project that has an install. */
export function initThisClone(workspace: Workspace): void {
  const target = installTarget("project", workspace);
  const draft = new Draft();
  coverClone(draft, target, clientsIn(readInstallRecord(target)));
  draft.apply([workspace.root]);
}

/** What `init` writes outside its own folder, and a formatter with other options would lay out anew. */
function laidOutFiles(target: InstallTarget, install: InstallRecord): string[] {
  const skills = skillFolders(target, install.skill === false ? [] : clientsIn(install));
  const files = [...Object.keys(install.settings), ...Object.keys(install.files)].map((key) =>
    path.join(target.root, key),
  );
  const folders = [path.join(target.root, GUARD_DIR), ...skills];
  return [...files.filter((file) => !folders.some((folder) => isWithin(file, folder))), ...skills];
}

/** The files that a teammate's clone needs. */
export function filesToCommit(target: InstallTarget, install: InstallRecord): string[] {
  const inRoot = [
    ...Object.keys(install.settings),
    ...Object.keys(install.files),
    keyOf(target, projectPolicyFile(target)),
  ];
  return [
    ...unique(inRoot).map((key) => path.join(target.root, key)),
    ...Object.keys(install.runtime).map((name) => path.join(runtimeDir(target), name)),
    ...copiesIn(path.join(target.root, GUARD_DIR, COPIES_DIR)),
    installRecordPath(target),
  ];
}
