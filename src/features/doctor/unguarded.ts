import fs from "node:fs";
import path from "node:path";
import { CLIENTS, DEFAULT_CLIENT } from "../../clients/index.ts";
import { UNSUPPORTED_CLIENTS } from "../../clients/unsupported.ts";
import type { Workspace } from "../../core/workspace.ts";
import { bestEffort } from "../../lib/debug.ts";
import { readInstallRecord } from "../install/records.ts";
import { installTarget, isHome } from "../install/target.ts";
import type { Diagnosis } from "./diagnosis.ts";

export const UNGUARDED_CLIENT = "client-unguarded";

/** Both installs count, since either guards a client here. `doctor` reports a record that cannot be read. */
const installedAgents = (workspace: Workspace): string[] =>
  (["project", "user"] as const).flatMap(
    (scope) => bestEffort(() => readInstallRecord(installTarget(scope, workspace)))?.agents ?? [],
  );

/**
 * The clients whose files are in the project, and that Guard does not cover. They fail no run, since the files may
 * be left over, or a teammate's. `planned` names the clients of an install that is not written yet.
 */
export function findUnguarded(workspace: Workspace, planned: string[] = []): Diagnosis[] {
  if (isHome(workspace)) return [];
  const agents = [...installedAgents(workspace), ...planned];
  const ifUsed = (signs: string[], problem: string, fix: string): Diagnosis[] => {
    const sign = signs.find((each) => fs.existsSync(path.join(workspace.root, each)));
    return sign
      ? [{ id: UNGUARDED_CLIENT, problem: `This project has ${sign}, but ${problem}.`, fix, minor: true }]
      : [];
  };
  return [
    ...CLIENTS.filter(({ name }) => !agents.includes(name)).flatMap(({ name, title, setup, repeatsHooks }) => {
      const borrows = repeatsHooks && agents.includes(DEFAULT_CLIENT.name);
      const problem = borrows
        ? `${title} is guarded only as long as it runs the hooks in ${DEFAULT_CLIENT.title}'s settings`
        : `${title} is not guarded`;
      return ifUsed(setup.signs, problem, `Run \`rulesmith init --agent ${name}\`.`);
    }),
    ...UNSUPPORTED_CLIENTS.flatMap(({ title, signs }) =>
      ifUsed(
        signs,
        `${title} is not guarded: rulesmith has no hooks for it`,
        "`rulesmith init --git-hooks` still checks what any agent commits and pushes.",
      ),
    ),
  ];
}
