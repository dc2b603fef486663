import type { History } from "../core/gate.ts";
import type { Policy } from "../core/policy.ts";
import type { Project, RuleSet } from "../core/project.ts";
import type { Workspace } from "../core/workspace.ts";
import { ruleSet } from "../engine/rule-set.ts";
import { UserError } from "../lib/errors.ts";
import { type LoadOptions, loadPolicy } from "../policy/load.ts";
import { userRules } from "../policy/user-rules/index.ts";
import { openWorkspace, type WorkspaceOptions } from "../workspace/open.ts";
import { storedResult } from "./gates/results.lazy.ts";
import { BUILT_IN_RULES, PACKS } from "./packs.ts";

type ProjectOptions = WorkspaceOptions & LoadOptions;

/** A project whose policy cannot be read. */
export interface BrokenProject {
  workspace: Workspace;
  /** The file, line and cause. */
  error: string;
  /** The project under the policy's other layers. It may judge reads, but no run or change. */
  fallback: Project;
}

/** The resident process is given the same policy call after call, and builds its rules once. */
const ruleSets = new WeakMap<Policy, RuleSet>();

function rulesInForce(policy: Policy): RuleSet {
  const builtIn = BUILT_IN_RULES.filter(({ id }) => !policy.disabled.includes(id));
  return ruleSet([...builtIn, ...userRules(policy.rules)], policy);
}

export function projectUnder(policy: Policy, workspace: Workspace): Project {
  const rules = ruleSets.get(policy) ?? rulesInForce(policy);
  ruleSets.set(policy, rules);
  const history: History = { resultOf: (gate) => storedResult(gate, workspace) };
  return { workspace, policy, history, rules };
}

/** The workspace, policy and rules of the project that `start` lies in. */
export function loadProject(start: string, options: ProjectOptions = {}): Project | BrokenProject {
  const workspace = openWorkspace(start, options);
  const loaded = loadPolicy(workspace, PACKS, options);
  if ("policy" in loaded) return projectUnder(loaded.policy, workspace);
  return { workspace, error: loaded.error, fallback: projectUnder(loaded.fallback, workspace) };
}

/** For work that goes on even when the policy cannot be read, such as showing the log. */
export const orFallback = (project: Project | BrokenProject): Project =>
  "error" in project ? project.fallback : project;

/** Like `loadProject`, for a command that cannot go on without the policy. */
export function openProject(start: string = process.cwd(), options?: ProjectOptions): Project {
  const project = loadProject(start, options);
  if ("error" in project) throw new UserError(project.error, 2);
  return project;
}
