import path from "node:path";
import type { Client } from "../../clients/client.ts";
import { CLIENTS, findClient } from "../../clients/index.ts";
import { type Place, RUNTIME_DIR, type SettingsFile, type SetupFile } from "../../clients/setup.ts";
import type { Context } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { suggest } from "../../policy/fault.ts";
import { openProject } from "../project.ts";
import { cloneAt } from "./clone.ts";
import type { Manifest } from "./records.ts";

export const placeOf = (scope: Place["scope"], { root, home, env }: Workspace): Place => ({ scope, root, home, env });

export function agentNamed(name: string): Client {
  const agent = findClient(name);
  if (agent) return agent;
  const names = CLIENTS.map((each) => each.name);
  throw new UserError(`No agent is called \`${name}\`.${suggest(name, names)} Known: ${names.join(", ")}.`, 2);
}

export const agentsIn = (manifest: Pick<Manifest, "agents"> | undefined): Client[] =>
  CLIENTS.filter((agent) => manifest?.agents.includes(agent.name));

const isSettings = (file: SetupFile): file is SettingsFile => file.kind === "settings";

export const setupFiles = (place: Place, agents: Client[]): SetupFile[] =>
  agents.flatMap((agent) => agent.setup.files(place));

export const sharedSettings = (place: Place, agents: Client[]): SettingsFile[] =>
  setupFiles(place, agents)
    .filter(isSettings)
    .filter((file) => !file.local);

/** The uncommitted settings, which lie in the main checkout. Without git, a client would not look for them. */
export function localSettings(place: Place, agents: Client[]): SettingsFile[] {
  const clone = place.scope === "project" && cloneAt(place.root);
  const files = clone ? setupFiles({ ...place, root: clone.mainRoot }, agents) : [];
  return files.filter(isSettings).filter((file) => file.local);
}

/** The project as every teammate has it, with no policy of the person's own: what is committed must not depend on one. */
export const openShared = ({ root, env }: Workspace): Promise<Context> =>
  openProject(root, { env: { ...env, XDG_CONFIG_HOME: path.join(root, RUNTIME_DIR) } });

/** In the home folder, a project's settings and the person's own would be the same files. */
export const isHome = ({ root, home, realPath }: Workspace): boolean => realPath(root) === realPath(home);

export const stepsFor = (place: Place, agents: Client[]): string[] =>
  agents.flatMap(({ title, setup }) => setup.steps?.(place).map((step) => `${title}: ${step}`) ?? []);
