import fs from "node:fs";
import path from "node:path";
import type { Agent } from "../agents/agent.ts";
import { AGENTS } from "../agents/index.ts";
import { readLog } from "../guard/log/read.ts";
import { planInit } from "../install/init.ts";
import { UserError } from "../model/errors.ts";
import { projectPolicyFile } from "../policy/files.ts";
import { openRepo } from "../repo/open.ts";
import { isWithin, projectPath } from "../repo/paths.ts";
import { guardBlocker } from "./loop/obstacles.ts";
import type { Blocker, Settings } from "./state.ts";

/** The client that does a forge's steps, as far as its settings tell. */
export function clientOf({ agent, agentCommand = "" }: Pick<Settings, "agent" | "agentCommand">): Agent {
  const words = agentCommand.split(/[\s/]+/);
  return AGENTS.find(({ name }) => name === agent || words.includes(name)) ?? AGENTS[0];
}

/** Installs Guard in a copy of the project, under the project's policy, whether or not the project has it. */
export async function guardWorkspace(root: string, copy: string, settings: Settings): Promise<void> {
  const repo = openRepo(copy);
  const [policy, copied] = [projectPolicyFile({ root }), projectPolicyFile(repo)];
  if (fs.existsSync(policy) && !fs.existsSync(copied)) fs.cpSync(policy, copied, { dereference: true });
  const { draft, changes } = await planInit(repo, { agents: [clientOf(settings)] });
  const outside = changes.find((change) => !isWithin(repo.realPath(change.path), copy));
  if (outside) {
    const file = projectPath(outside.path, copy);
    throw new UserError(
      `Cannot put Guard in a workspace: ${file} links out of the project. List the link in .gitignore.`,
    );
  }
  draft.apply([path.resolve(copy)]);
}

/** The calls that Guard stopped in a workspace, each by its strictest rule. With nobody to answer, an ask stops a call too. */
export function stoppedCalls(workspace: string): Blocker[] {
  return readLog({ root: workspace, env: process.env })
    .flatMap(({ findings }) => findings.slice(0, 1))
    .filter(({ verdict }) => verdict !== "warn")
    .map(({ rule, reason }) => guardBlocker(rule, reason));
}
