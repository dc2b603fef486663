import type { Client } from "../../clients/client.ts";
import { CLIENTS, findClient } from "../../clients/index.ts";
import type { SettingsFile, SetupFile } from "../../clients/protocol/setup.ts";
import type { InstallTarget } from "../../core/client-settings.ts";
import type { Project } from "../../core/project.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";
import { suggest } from "../../lib/suggest.ts";
import { openProject } from "../project.ts";
import { cloneAt } from "./clone.ts";
import { readClientFile } from "./probe.ts";
import type { InstallRecord } from "./records.ts";

export const installTarget = (scope: InstallTarget["scope"], { root, home, env }: Workspace): InstallTarget => ({
  scope,
  root,
  home,
  env,
});

export function clientNamed(name: string): Client {
  const client = findClient(name);
  if (client) return client;
  const names = CLIENTS.map((each) => each.name);
  throw new UserError(`No agent is called \`${name}\`.${suggest(name, names)} Known: ${names.join(", ")}.`, 2);
}

export const clientsIn = (install: Pick<InstallRecord, "agents"> | undefined): Client[] =>
  CLIENTS.filter((client) => install?.agents.includes(client.name));

const isSettings = (file: SetupFile): file is SettingsFile => file.kind === "settings";

export const setupFiles = (target: InstallTarget, clients: Client[]): SetupFile[] =>
  clients.flatMap((client) => client.setup.files(target));

export const sharedSettings = (target: InstallTarget, clients: Client[]): SettingsFile[] =>
  setupFiles(target, clients)
    .filter(isSettings)
    .filter((file) => !file.local);

/** The uncommitted settings, which lie in the main checkout. Without git, a client would not look for them. */
export function localSettings(target: InstallTarget, clients: Client[]): SettingsFile[] {
  const clone = target.scope === "project" && cloneAt(target.root);
  const files = clone ? setupFiles({ ...target, root: clone.mainRoot }, clients) : [];
  return files.filter(isSettings).filter((file) => file.local);
}

/** The project as every teammate has it, with no policy of the person's own: what is committed must not depend on one. */
export const openShared = ({ root, env }: Workspace): Project => openProject(root, { env, withoutPersonal: true });

/** In the home folder, a project's settings and the person's own would be the same files. */
export const isHome = ({ root, home, realPath }: Workspace): boolean => realPath(root) === realPath(home);

export const stepsFor = (target: InstallTarget, clients: Client[]): string[] =>
  clients.flatMap(({ title, setup }) => setup.steps?.(target, readClientFile).map((step) => `${title}: ${step}`) ?? []);
