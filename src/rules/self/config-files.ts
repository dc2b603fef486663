import path from "node:path";
import type { ClientSettings, ConfigFile } from "../../core/client-settings.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isWithin, projectPath } from "../../workspace/paths.ts";
import { isSameFile } from "./own-files.ts";

/** A config file, with the client that reads it. Two clients may read one file, each in its own way. */
export interface ClientFile {
  client: ClientSettings;
  file: ConfigFile;
  /** The path from the project or the home folder, as a script would spell it. */
  name: string;
}

export type ClientFiles = (workspace: Workspace) => ClientFile[];

/** Every client's config files: where the environment puts them, and where they lie without it. */
export function clientFiles(clients: ClientSettings[]): ClientFiles {
  const known = new WeakMap<Workspace, ClientFile[]>();
  return (workspace) => {
    const { root, home } = workspace;
    const files =
      known.get(workspace) ??
      clients.flatMap((client) => {
        const both = [...client.files(workspace), ...client.files({ root, home, env: {} })];
        return [...new Map(both.map((file) => [file.path, file])).values()].map((file) => {
          const base = file.scope === "project" ? root : home;
          return { client, file, name: isWithin(file.path, base) ? projectPath(file.path, base) : file.path };
        });
      });
    known.set(workspace, files);
    return files;
  };
}

/** The config files that a path is. One deeper in the project counts too: it rules a client that starts there. */
export function configFilesAt(target: string, files: ClientFile[], workspace: Workspace): ClientFile[] {
  const nested = isWithin(target, workspace.root) ? target.toLowerCase() : "";
  return files.filter(
    ({ file, name }) =>
      (file.scope === "project" && nested.endsWith(`/${name}`)) || isSameFile(file.path, target, workspace),
  );
}

const GIT_HOOKS = [".git/hooks/pre-commit", ".git/hooks/pre-push", ".husky/pre-commit", ".husky/pre-push"];

export const gitHooks = ({ root }: Workspace): string[] => GIT_HOOKS.map((name) => path.join(root, name));

export const isGitHook = (file: string, workspace: Workspace): boolean => gitHooks(workspace).includes(file);
