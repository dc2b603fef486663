import type { Policy } from "../core/policy.ts";
import type { Project, RuleSet } from "../core/project.ts";
import { ruleSet } from "../engine/rule-set.ts";
import { UserError } from "../lib/errors.ts";
import { loadPolicy } from "../policy/load.ts";
import { userRules } from "../policy/user-rules/index.ts";
import { openWorkspace, type WorkspaceOptions } from "../workspace/open.ts";
import { BUILT_IN_IDS, PACKS } from "./packs.ts";

interface ProjectOptions extends WorkspaceOptions {
  /** A draft to read in place of the project's policy. */
  policyFile?: string;
}

/** The built-in rules that the policy leaves on, then its own. */
function rulesInForce(policy: Policy): RuleSet {
  const off = new Set(policy.disabled);
  const builtIn = PACKS.filter(({ name }) => !off.has(name)).flatMap(({ rules }) =>
    rules.filter(({ id }) => !off.has(id)),
  );
  return ruleSet([...builtIn, ...userRules(policy.rules)], policy);
}

/** The workspace, policy and rules of the project that `start` lies in, even if the policy cannot be read. */
export async function loadProject(start: string, { policyFile, ...options }: ProjectOptions = {}): Promise<Project> {
  const workspace = openWorkspace(start, options);
  const policy = await loadPolicy(workspace, { ruleIds: BUILT_IN_IDS, file: policyFile });
  return { workspace, policy, rules: rulesInForce(policy) };
}

/** The same, for a command that cannot go on without the policy. */
export async function openProject(start: string = process.cwd(), options?: ProjectOptions): Promise<Project> {
  const project = await loadProject(start, options);
  if (project.policy.problem) throw new UserError(project.policy.problem, 2);
  return project;
}
