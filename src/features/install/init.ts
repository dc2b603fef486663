import fs from "node:fs";
import path from "node:path";
import type { Client } from "../../clients/client.ts";
import { CLIENTS } from "../../clients/index.ts";
import { type Place, RUNTIME_ENTRY, runtimeDir } from "../../clients/setup.ts";
import type { Workspace } from "../../core/workspace.ts";
import { VERSION } from "../../lib/build.ts";
import { UserError } from "../../lib/errors.ts";
import { projectPolicyFile } from "../../policy/files.ts";
import { type Change, Draft } from "./draft.ts";
import { putGitHooks } from "./git-hooks.ts";
import { linterNotes } from "./linters.ts";
import { putOwnFiles } from "./own-files.ts";
import { committedManifest, keyOf, type Manifest, manifestPath, readManifest, recorded } from "./records.ts";
import { digestsIn, isNewerThanThis, isRunning, putRuntime, runningDir } from "./runtime.ts";
import { Settings } from "./settings.ts";
import { agentsIn, isHome, openShared, placeOf, setupFiles, sharedSettings } from "./site.ts";
import { putPolicy } from "./starter-policy.ts";
import { staticEntries } from "./static-layer.ts";
import { coverClone } from "./this-clone.ts";

/** Each adds to what is installed already, which is always brought up to date. */
export interface InitOptions {
  scope?: Place["scope"];
  /** Without these: the default agent, and each that is in use here. */
  agents?: Client[];
  gitHooks?: boolean;
  github?: boolean;
}

export interface InitPlan {
  place: Place;
  manifest: Manifest;
  draft: Draft;
  changes: Change[];
  notes: string[];
}

function agentsInUse(place: Place): Client[] {
  const signsOf = (agent: Client): string[] =>
    place.scope === "project"
      ? agent.setup.signs.map((sign) => path.join(place.root, sign))
      : setupFiles(place, [agent]).map((file) => path.dirname(file.path));
  return CLIENTS.filter((agent, index) => index === 0 || signsOf(agent).some((sign) => fs.existsSync(sign)));
}

function refuseMisuse(place: Place, workspace: Workspace, options: InitOptions, old: Manifest | undefined): void {
  if (place.scope === "user" && (options.gitHooks || options.github)) {
    throw new UserError("--git-hooks and --github belong to one project, so they do not go with --user.", 2);
  }
  if (place.scope === "project" && isHome(workspace)) {
    throw new UserError(
      `${place.root} is your home folder. Run this in a project, or guard all of them with \`rulesmith init --user\`.`,
      2,
    );
  }
  if (old && isNewerThanThis(old)) {
    const other = place.scope === "project" ? `, or run the project's own copy: node ${RUNTIME_ENTRY} init` : ".";
    throw new UserError(`rulesmith ${old.rulesmith} is installed here, and this is ${VERSION}. Upgrade it${other}`);
  }
}

/** Works out an install or update, and writes nothing. */
export async function planInit(workspace: Workspace, options: InitOptions = {}): Promise<InitPlan> {
  const place = placeOf(options.scope ?? "project", workspace);
  const old = readManifest(place);
  refuseMisuse(place, workspace, options, old);
  const project = place.scope === "project" ? await openShared(workspace) : undefined;
  const wanted = [...agentsIn(old), ...(options.agents?.length ? options.agents : agentsInUse(place))];
  const agents = CLIENTS.filter((agent) => wanted.includes(agent));
  const manifest: Manifest = {
    version: 1,
    rulesmith: VERSION,
    agents: agents.map((agent) => agent.name),
    gitHooks: options.gitHooks || old?.gitHooks,
    github: options.github || old?.github,
    appsScript: old?.appsScript,
    // A runtime cannot vouch for itself.
    runtime: old && isRunning(runtimeDir(place)) ? old.runtime : digestsIn(runningDir()),
    files: { ...old?.files },
    settings: {},
  };

  // The runtime comes before the hooks that need it, so that a run which is cut short blocks nobody.
  const edits = new Draft();
  putRuntime(edits, runtimeDir(place));
  const notes = putOwnFiles(edits, workspace, place, manifest);
  if (project) {
    notes.push(...putPolicy(edits, workspace, place, manifest), ...(old ? [] : linterNotes(workspace)));
    coverClone(edits, place, agents, manifest.gitHooks);
  }
  const records = (old ?? committedManifest(place))?.settings;
  for (const file of sharedSettings(place, agents)) {
    const key = keyOf(place, file.path);
    const settings = new Settings(file, edits.text(file.path), records?.[key]);
    settings.putHooks();
    if (project) settings.putDenied(staticEntries(project, file));
    edits.put(file.path, settings.text);
    manifest.settings[key] = settings.record;
  }
  if (manifest.gitHooks) putGitHooks(edits, workspace);
  const draft = recorded(edits, place, old, manifest);
  return { place, manifest, draft, changes: draft.changes(), notes };
}

/** Installs or updates Guard in the project, as `rulesmith init` does. */
export async function installGuard(workspace: Workspace, options: InitOptions = {}): Promise<InitPlan> {
  const plan = await planInit(workspace, options);
  plan.draft.apply([workspace.root, workspace.home]);
  return plan;
}

/** Adds only what git does not carry, to a clone of a project that has an install. */
export function initThisClone(workspace: Workspace): void {
  const place = placeOf("project", workspace);
  const draft = new Draft();
  coverClone(draft, place, agentsIn(readManifest(place)));
  draft.apply([workspace.root]);
}

/** The files that a teammate's clone needs. */
export function filesToCommit(place: Place, manifest: Manifest): string[] {
  const inRoot = [
    ...Object.keys(manifest.settings),
    ...Object.keys(manifest.files),
    keyOf(place, projectPolicyFile(place)),
  ];
  return [
    ...[...new Set(inRoot)].map((key) => path.join(place.root, key)),
    ...Object.keys(manifest.runtime).map((name) => path.join(runtimeDir(place), name)),
    manifestPath(place),
  ];
}
