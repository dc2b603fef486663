import fs from "node:fs";
import type { Client } from "../../clients/client.ts";
import { CLIENTS } from "../../clients/index.ts";
import { type Place, RUNTIME_ENTRY, runtimeDir } from "../../clients/setup.ts";
import type { Context } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { VERSION } from "../../lib/build.ts";
import { type Firing, lastFired } from "../../state/log/read.ts";
import { type Change, readBytes } from "../install/draft.ts";
import { installGuard } from "../install/init.ts";
import { hookFiles } from "../install/own-files.ts";
import type { Trial } from "../install/probe.ts";
import { keyOf, type Manifest, manifestPath, readManifest } from "../install/records.ts";
import { isNewerThanThis, isRunning } from "../install/runtime.ts";
import { agentsIn, isHome, openShared, placeOf, setupFiles, sharedSettings, stepsFor } from "../install/site.ts";
import { loadProject } from "../project.ts";
import { type Finding, fixable, unreadable } from "./finding.ts";
import { checkClient, checkHooks } from "./hooks.ts";
import { checkPolicy } from "./policy.ts";
import { checkProject } from "./project.ts";
import { prove } from "./proof.ts";
import { checkRuntime } from "./runtime.ts";

/** The state of one install: the project's, or the person's own. */
export interface InstallReport {
  scope: Place["scope"];
  version?: string;
  agents: string[];
  trials: Trial[];
  /** What only the person can do, for each client that has not been seen to run its hook. */
  steps: string[];
  findings: Finding[];
}

export interface Report {
  installs: InstallReport[];
  /** Those of every install, and of the policy. */
  findings: Finding[];
  fired: Firing[];
}

interface Visit {
  project: Context;
  /** The project without the person's policy, if it can be read. */
  shared: Context | undefined;
  cwd: string;
  fired: Firing[];
}

/** A client may skip a changed hook until it is approved again, so an earlier firing proves nothing. */
function hasFired(place: Place, agent: Client, fired: Firing[]): boolean {
  const [file] = setupFiles(place, [agent]);
  const changed = file && fs.existsSync(file.path) ? fs.statSync(file.path).mtime.getTime() : 0;
  return fired.some((firing) => firing.agent === agent.name && Date.parse(firing.time) >= changed);
}

function examineInstall(place: Place, manifest: Manifest, { project, shared, cwd, fired }: Visit): InstallReport {
  const report = { scope: place.scope, version: manifest.rulesmith, agents: manifest.agents, trials: [], steps: [] };
  if (place.scope === "user" && isRunning(runtimeDir({ ...place, scope: "project" }))) {
    // It may be of another version, and --fix must not copy a project's code into it.
    const problem = "Your own install is not checked by a project's copy of rulesmith.";
    return { ...report, findings: [{ id: "not-checked", problem, fix: "Run `rulesmith doctor`.", minor: true }] };
  }
  if (isNewerThanThis(manifest)) {
    const problem = `rulesmith ${manifest.rulesmith} is installed, and this older ${VERSION} cannot judge it.`;
    const fix =
      place.scope === "user" ? "Upgrade rulesmith." : `Upgrade rulesmith, or run: node ${RUNTIME_ENTRY} doctor`;
    return { ...report, findings: [{ id: "cli-older", problem, fix }] };
  }
  const agents = agentsIn(manifest);
  if (agents.length === 0) {
    const problem = `${keyOf(place, manifestPath(place))} names no client that rulesmith knows.`;
    return { ...report, findings: [fixable("hooks-missing", problem)] };
  }
  const runtime = checkRuntime(place, manifest);
  // Altered code is not run, and a policy that cannot be read denies everything.
  const canRun = runtime.every(({ id }) => id === "runtime-stale") && !project.policy.problem;
  const checks = agents.map((agent) => {
    const hooks = checkHooks(place, manifest, agent, place.scope === "project" ? shared : undefined);
    const found = [...hooks, ...checkClient(place, agent)];
    const isOn = canRun && found.every(({ id }) => id === "static-layer");
    const proof = isOn ? prove(place, agent, project) : { trials: [], findings: [] };
    return { trials: proof.trials, findings: [...found, ...proof.findings] };
  });
  const unseen = agents.filter((agent) => !hasFired(place, agent, fired));
  return {
    ...report,
    trials: checks.flatMap((check) => check.trials),
    steps: stepsFor(place, unseen),
    findings: [
      ...runtime,
      ...checks.flatMap((check) => check.findings),
      ...(place.scope === "project" ? checkProject(place, manifest, project.workspace, cwd) : []),
    ],
  };
}

/** Whether hooks or a runtime are there, though the manifest is not. */
const hasRemains = (place: Place): boolean =>
  fs.existsSync(runtimeDir(place)) ||
  [...sharedSettings(place, CLIENTS), ...hookFiles(place)].some((file) =>
    readBytes(file.path)?.includes("rulesmith/runtime"),
  );

function checkRemains(place: Place): Finding[] {
  if (!hasRemains(place)) return [];
  const lost = fs.existsSync(runtimeDir(place)) ? manifestPath(place) : runtimeDir(place);
  const problem = `The install has lost part of its runtime: ${keyOf(place, lost)} is missing.`;
  const fix = `Run \`rulesmith init${place.scope === "user" ? " --user" : ""}\`.`;
  return [{ id: "runtime-missing", problem, fix, fixable: true }];
}

function examinePlace(place: Place, visit: Visit): InstallReport[] {
  const broken = (findings: Finding[]): InstallReport[] =>
    findings.length > 0 ? [{ scope: place.scope, agents: [], trials: [], steps: [], findings }] : [];
  try {
    const manifest = readManifest(place);
    return manifest ? [examineInstall(place, manifest, visit)] : broken(checkRemains(place));
  } catch (error) {
    return broken([unreadable("record-damaged", error)]);
  }
}

/** Finds out whether Guard is on for a client started in `cwd`. It changes nothing. */
export async function examine(cwd: string): Promise<Report> {
  const project = await loadProject(cwd);
  const { workspace, policy } = project;
  const visit = {
    project,
    shared: policy.problem ? undefined : await openShared(workspace),
    cwd,
    fired: lastFired(workspace),
  };
  const scopes = isHome(workspace) ? (["user"] as const) : (["project", "user"] as const);
  const installs = scopes.flatMap((scope) => examinePlace(placeOf(scope, workspace), visit));
  const absent = {
    id: "not-installed",
    problem: `Guard is not installed in ${workspace.root}.`,
    fix: "Run `rulesmith init`.",
  };
  const found = [
    ...(installs.length > 0 ? installs.flatMap((each) => each.findings) : [absent]),
    ...checkPolicy(project),
  ];
  // One setting can switch off both installs.
  const findings = [...new Map(found.map((finding) => [finding.problem, finding])).values()];
  return { installs, findings, fired: visit.fired };
}

/** Installs again wherever that fixes a finding, and gives what it changed. A file that cannot be read stops it. */
export async function fix({ installs }: Report, workspace: Workspace): Promise<Change[]> {
  const changes: Change[] = [];
  for (const { scope, agents, findings } of installs) {
    if (!findings.some((finding) => finding.fixable)) continue;
    const installed = agentsIn({ agents });
    changes.push(...(await installGuard(workspace, { scope, agents: installed })).changes);
  }
  return changes;
}
