import fs from "node:fs";
import type { Client } from "../../clients/client.ts";
import { hasPlugin } from "../../clients/extras.ts";
import { CLIENTS, DEFAULT_CLIENT } from "../../clients/index.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Project } from "../../core/project.ts";
import type { Workspace } from "../../core/workspace.ts";
import { VERSION } from "../../lib/build.ts";
import { unique } from "../../lib/list.ts";
import { type Firing, lastFired } from "../../state/log/read.ts";
import { RUNTIME_ENTRY, RUNTIME_MARK, runtimeDir } from "../../workspace/runtime.ts";
import { type Change, readBytes } from "../install/draft.ts";
import { installGuard } from "../install/init.ts";
import { hookFiles } from "../install/own-files.ts";
import { type ProbeResult, readClientFile } from "../install/probe.ts";
import { type InstallRecord, installRecordPath, keyOf, readInstallRecord } from "../install/records.ts";
import { isNewerThanThis, isRunning } from "../install/runtime.ts";
import {
  clientsIn,
  installTarget,
  isHome,
  openShared,
  setupFiles,
  sharedSettings,
  stepsFor,
} from "../install/target.ts";
import { type BrokenProject, loadProject, orFallback } from "../project.ts";
import { type Diagnosis, fixable, unreadable } from "./diagnosis.ts";
import { checkGates } from "./gates.ts";
import { checkHooks } from "./hooks.ts";
import { checkHooksOff } from "./hooks-off.ts";
import { checkPolicy } from "./policy.ts";
import { checkProject } from "./project.ts";
import { prove } from "./proof.ts";
import { checkRuntime } from "./runtime.ts";
import { findUnguarded } from "./unguarded.ts";

/** The state of one install: the project's, or the person's own. */
export interface InstallReport {
  scope: InstallTarget["scope"];
  version?: string;
  agents: string[];
  trials: ProbeResult[];
  /** What only the person can do, for each client that has not been seen to run its hook. */
  steps: string[];
  findings: Diagnosis[];
}

export interface Report {
  installs: InstallReport[];
  /** Those of every install, and of the policy. */
  findings: Diagnosis[];
  fired: Firing[];
}

interface Visit {
  project: Project | BrokenProject;
  /** The project without the person's policy, if it can be read. */
  shared: Project | undefined;
  cwd: string;
  fired: Firing[];
}

/** A client may skip a changed hook until it is approved again, so an earlier firing proves nothing. */
function hasFired(target: InstallTarget, client: Client, fired: Firing[]): boolean {
  const [file] = setupFiles(target, [client]);
  const changed = file && fs.existsSync(file.path) ? fs.statSync(file.path).mtime.getTime() : 0;
  return fired.some((firing) => firing.agent === client.name && Date.parse(firing.time) >= changed);
}

function examineInstall(
  target: InstallTarget,
  install: InstallRecord,
  { project, shared, cwd, fired }: Visit,
): InstallReport {
  const report = {
    scope: target.scope,
    version: install.rulesmith,
    agents: install.agents,
    trials: [],
    steps: [],
  };
  if (target.scope === "user" && isRunning(runtimeDir({ ...target, scope: "project" }))) {
    // It may be of another version, and --fix must not copy a project's code into it.
    const problem = "Your own install is not checked by a project's copy of rulesmith.";
    return { ...report, findings: [{ id: "not-checked", problem, fix: "Run `rulesmith doctor`.", minor: true }] };
  }
  if (isNewerThanThis(install)) {
    const problem = `rulesmith ${install.rulesmith} is installed, and this older ${VERSION} cannot judge it.`;
    const fix =
      target.scope === "user" ? "Upgrade rulesmith." : `Upgrade rulesmith, or run: node ${RUNTIME_ENTRY} doctor`;
    return { ...report, findings: [{ id: "cli-older", problem, fix }] };
  }
  const clients = clientsIn(install);
  if (clients.length === 0) {
    const problem = `${keyOf(target, installRecordPath(target))} names no client that rulesmith knows.`;
    return { ...report, findings: [fixable("hooks-missing", problem)] };
  }
  const runtime = checkRuntime(target, install);
  // Altered code is not run, and a policy that cannot be read denies everything.
  const canRun = runtime.every(({ id }) => id === "runtime-stale") && !("error" in project);
  const checks = clients.map((client) => {
    const hooks = checkHooks(target, install, client, target.scope === "project" ? shared : undefined);
    const found = [...hooks, ...checkHooksOff(target, client)];
    const isOn = canRun && found.every(({ id }) => id === "static-layer");
    const proof = isOn ? prove(target, client, project) : { trials: [], findings: [] };
    return { trials: proof.trials, findings: [...found, ...proof.findings] };
  });
  const unseen = clients.filter((client) => !hasFired(target, client, fired));
  return {
    ...report,
    trials: checks.flatMap((check) => check.trials),
    steps: stepsFor(target, unseen),
    findings: [
      ...runtime,
      ...checks.flatMap((check) => check.findings),
      ...(target.scope === "project" ? checkProject(target, install, project.workspace, cwd) : []),
    ],
  };
}

/** Whether hooks or a runtime are there, though the manifest is not. */
const hasRemains = (target: InstallTarget): boolean =>
  fs.existsSync(runtimeDir(target)) ||
  [...sharedSettings(target, CLIENTS), ...hookFiles(target)].some((file) =>
    readBytes(file.path)?.includes(RUNTIME_MARK),
  );

function checkRemains(target: InstallTarget): Diagnosis[] {
  if (!hasRemains(target)) return [];
  const lost = fs.existsSync(runtimeDir(target)) ? installRecordPath(target) : runtimeDir(target);
  const problem = `The install has lost part of its runtime: ${keyOf(target, lost)} is missing.`;
  const fix = `Run \`rulesmith init${target.scope === "user" ? " --user" : ""}\`.`;
  return [{ id: "runtime-missing", problem, fix, fixable: true }];
}

function examineTarget(target: InstallTarget, visit: Visit): InstallReport[] {
  const broken = (findings: Diagnosis[]): InstallReport[] =>
    findings.length > 0 ? [{ scope: target.scope, agents: [], trials: [], steps: [], findings }] : [];
  try {
    const install = readInstallRecord(target);
    return install ? [examineInstall(target, install, visit)] : broken(checkRemains(target));
  } catch (error) {
    return broken([unreadable("record-damaged", error)]);
  }
}

/** Finds out whether Guard is on for a client started in `cwd`. It changes nothing. */
export function examine(cwd: string): Report {
  const project = loadProject(cwd);
  const { workspace } = project;
  const visit = {
    project,
    shared: "error" in project ? undefined : openShared(workspace),
    cwd,
    fired: lastFired(workspace),
  };
  const scopes = isHome(workspace) ? (["user"] as const) : (["project", "user"] as const);
  const installs = scopes.flatMap((scope) => examineTarget(installTarget(scope, workspace), visit));
  const absent = {
    id: "not-installed",
    problem: `Guard is not installed in ${workspace.root}.`,
    fix: "Run `rulesmith init`.",
  };
  const byPlugin = {
    id: "plugin-only",
    problem: "Only the rulesmith plugin guards this project, and doctor does not test its hooks.",
    fix: "`claude plugin list` shows its state. To guard other clients too, run `rulesmith init`.",
    minor: true,
  };
  const withoutInstall = hasPlugin(workspace, readClientFile)
    ? [byPlugin, ...checkHooksOff(installTarget("user", workspace), DEFAULT_CLIENT)]
    : [absent];
  const found = [
    ...(installs.length > 0 ? installs.flatMap((each) => each.findings) : withoutInstall),
    ...checkPolicy(project),
    ...(installs.length > 0 ? findUnguarded(workspace) : []),
    ...checkGates(
      orFallback(project).policy,
      clientsIn({ agents: unique(installs.flatMap(({ agents }) => agents)) }),
      installs.map(({ scope }) => scope),
    ),
  ];
  // One setting can switch off both installs.
  const findings = [...new Map(found.map((finding) => [finding.problem, finding])).values()];
  return { installs, findings, fired: visit.fired };
}

/** Installs again wherever that fixes a finding, and gives what it changed. A file that cannot be read stops it. */
export function fix({ installs }: Report, workspace: Workspace): Change[] {
  const changes: Change[] = [];
  for (const { scope, agents, findings } of installs) {
    if (!findings.some((finding) => finding.fixable)) continue;
    const installed = clientsIn({ agents });
    changes.push(...installGuard(workspace, { scope, agents: installed }).changes);
  }
  return changes;
}
