import { CLIENTS } from "../clients/index.ts";
import type { Context } from "../core/rule.ts";
import { UserError } from "../lib/errors.ts";
import { loadPolicy } from "../policy/load.ts";
import { BUILT_IN_IDS } from "../rules/index.ts";
import { openWorkspace, type WorkspaceOptions } from "../workspace/open.ts";

interface ProjectOptions extends Omit<WorkspaceOptions, "hookSettings"> {
  /** A draft to read in place of the project's policy. */
  policyFile?: string;
}

/** The repo and policy of the project that `start` lies in, even if the policy cannot be read. */
export async function loadProject(start: string, { policyFile, ...options }: ProjectOptions = {}): Promise<Context> {
  const workspace = openWorkspace(start, { ...options, hookSettings: CLIENTS.flatMap((agent) => agent.hookSettings) });
  const policy = await loadPolicy(workspace, { ruleIds: BUILT_IN_IDS, file: policyFile });
  return { workspace, policy };
}

/** The same, for a command that cannot go on without the policy. */
export async function openProject(start: string = process.cwd(), options?: ProjectOptions): Promise<Context> {
  const project = await loadProject(start, options);
  if (project.policy.problem) throw new UserError(project.policy.problem, 2);
  return project;
}
