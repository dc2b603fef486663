import fs from "node:fs";
import path from "node:path";
import type { Client } from "../../../clients/client.ts";
import { CLIENTS, DEFAULT_CLIENT } from "../../../clients/index.ts";
import { planInit } from "../../../features/install/init.ts";
import { UserError } from "../../../lib/errors.ts";
import { projectPolicyFile } from "../../../policy/files.ts";
import { readLog } from "../../../state/log/read.ts";
import { openWorkspace } from "../../../workspace/open.ts";
import { isWithin, projectPath } from "../../../workspace/paths.ts";
import { guardBlocker } from "../loop/obstacles.ts";
import type { Blocker, ForgeSettings } from "../state/schema.ts";

/** The client that does a forge's steps, as far as its settings tell. */
export function forgeClient({ agent, agentCommand = "" }: Pick<ForgeSettings, "agent" | "agentCommand">): Client {
  const words = agentCommand.split(/[\s/]+/);
  return CLIENTS.find(({ name }) => name === agent || words.includes(name)) ?? DEFAULT_CLIENT;
}

/** Installs Guard in a copy of the project, under the project's policy, whether or not the project has it. */
export function guardCopy(root: string, copy: string, settings: ForgeSettings): void {
  const workspace = openWorkspace(copy);
  const [policy, copied] = [projectPolicyFile({ root }), projectPolicyFile(workspace)];
  if (fs.existsSync(policy) && !fs.existsSync(copied)) fs.cpSync(policy, copied, { dereference: true });
  const { draft, changes } = planInit(workspace, { agents: [forgeClient(settings)] });
  const outside = changes.find((change) => !isWithin(workspace.realPath(change.path), copy));
  if (outside) {
    const file = projectPath(outside.path, copy);
    throw new UserError(
      `Cannot put Guard in a workspace: ${file} links out of the project. List the link in .gitignore.`,
    );
  }
  draft.apply([path.resolve(copy)]);
}

/** The calls that Guard stopped in a workdir, each by its strictest rule. With nobody to answer, an ask stops a call too. */
export function stoppedCalls(workdir: string): Blocker[] {
  return readLog(openWorkspace(workdir))
    .flatMap(({ findings }) => findings.slice(0, 1))
    .filter(({ verdict }) => verdict !== "warn")
    .map(({ rule, reason }) => guardBlocker(rule, reason));
}
