import path from "node:path";
import type { Agent } from "../agents/agent.ts";
import { AGENTS, findAgent } from "../agents/index.ts";
import { type Place, RUNTIME_DIR, type SettingsFile, type SetupFile } from "../agents/setup.ts";
import { UserError } from "../model/errors.ts";
import type { Repo } from "../model/repo.ts";
import type { Context } from "../model/rule.ts";
import { suggest } from "../policy/fault.ts";
import { openProject } from "../project/open.ts";
import { cloneAt } from "./clone.ts";
import type { Manifest } from "./records.ts";

export const placeOf = (scope: Place["scope"], { root, home, env }: Repo): Place => ({ scope, root, home, env });

export function agentNamed(name: string): Agent {
  const agent = findAgent(name);
  if (agent) return agent;
  const names = AGENTS.map((each) => each.name);
  throw new UserError(`No agent is called \`${name}\`.${suggest(name, names)} Known: ${names.join(", ")}.`, 2);
}

export const agentsIn = (manifest: Pick<Manifest, "agents"> | undefined): Agent[] =>
  AGENTS.filter((agent) => manifest?.agents.includes(agent.name));

const isSettings = (file: SetupFile): file is SettingsFile => file.kind === "settings";

export const setupFiles = (place: Place, agents: Agent[]): SetupFile[] =>
  agents.flatMap((agent) => agent.setup.files(place));

export const sharedSettings = (place: Place, agents: Agent[]): SettingsFile[] =>
  setupFiles(place, agents)
    .filter(isSettings)
    .filter((file) => !file.local);

/** The uncommitted settings, which lie in the main checkout. Without git, a client would not look for them. */
export function localSettings(place: Place, agents: Agent[]): SettingsFile[] {
  const clone = place.scope === "project" && cloneAt(place.root);
  const files = clone ? setupFiles({ ...place, root: clone.mainRoot }, agents) : [];
  return files.filter(isSettings).filter((file) => file.local);
}

/** The project as every teammate has it, with no policy of the person's own: what is committed must not depend on one. */
export const openShared = ({ root, env }: Repo): Promise<Context> =>
  openProject(root, { env: { ...env, XDG_CONFIG_HOME: path.join(root, RUNTIME_DIR) } });

/** In the home folder, a project's settings and the person's own would be the same files. */
export const isHome = ({ root, home, realPath }: Repo): boolean => realPath(root) === realPath(home);

export const stepsFor = (place: Place, agents: Agent[]): string[] =>
  agents.flatMap(({ title, setup }) => setup.steps?.(place).map((step) => `${title}: ${step}`) ?? []);
