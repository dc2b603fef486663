import { AGENTS } from "../agents/index.ts";
import { UserError } from "../model/errors.ts";
import type { Context } from "../model/rule.ts";
import { loadPolicy } from "../policy/load.ts";
import { openRepo, type RepoOptions } from "../repo/open.ts";
import { BUILT_IN_IDS } from "../rules/index.ts";

interface ProjectOptions extends Omit<RepoOptions, "hookSettings"> {
  /** A draft to read in place of the project's policy. */
  policyFile?: string;
}

/** The repo and policy of the project that `start` lies in, even if the policy cannot be read. */
export async function loadProject(start: string, { policyFile, ...options }: ProjectOptions = {}): Promise<Context> {
  const repo = openRepo(start, { ...options, hookSettings: AGENTS.flatMap((agent) => agent.hookSettings) });
  const policy = await loadPolicy(repo, { ruleIds: BUILT_IN_IDS, file: policyFile });
  return { repo, policy };
}

/** The same, for a command that cannot go on without the policy. */
export async function openProject(start: string = process.cwd(), options?: ProjectOptions): Promise<Context> {
  const project = await loadProject(start, options);
  if (project.policy.problem) throw new UserError(project.policy.problem, 2);
  return project;
}
