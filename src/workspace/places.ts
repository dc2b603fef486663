import path from "node:path";
import type { Workspace } from "../core/workspace.ts";
import { isWithin } from "./paths.ts";

const SYSTEM_TEMP = ["/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", "/dev/shm"];
const MAC_TEMP = /^(\/private)?\/var\/folders\/[^/]+\/[^/]+\/T(?=\/|$)/;
const WINDOWS_TEMP = /^(?:.*?\/AppData\/Local\/Temp|(?:[a-z]:|\/mnt\/[a-z]|\/[a-z])\/(?:Windows\/Temp|Te?mp))(?=\/|$)/i;

const withLinks = (folder: string, workspace: Workspace): string[] => [folder, workspace.realPath(folder)];

/** Whether a path is the project or lies in it. A client started in the home folder, or above it, has no project. */
export const inProject = (file: string, workspace: Workspace): boolean =>
  !isWithin(workspace.home, workspace.root) &&
  withLinks(workspace.root, workspace).some((root) => isWithin(file, root));

/** Whether deleting a path would take the project or the home folder with it. */
export const holdsProjectOrHome = (file: string, workspace: Workspace): boolean =>
  [workspace.root, workspace.home]
    .flatMap((folder) => withLinks(folder, workspace))
    .some((folder) => isWithin(folder, file));

/** The temp folder that a path is, or lies in. The project and the home folder are never temp, wherever they lie. */
export function tempFolderOf(file: string, workspace: Workspace): string | undefined {
  const named = [workspace.env.TMPDIR, workspace.env.TEMP].flatMap((folder) =>
    folder && path.isAbsolute(folder) && !isWithin(workspace.home, path.resolve(folder))
      ? withLinks(path.resolve(folder), workspace)
      : [],
  );
  const folder =
    (WINDOWS_TEMP.exec(file) ?? MAC_TEMP.exec(file))?.[0] ??
    [...named, ...SYSTEM_TEMP].find((temp) => isWithin(file, temp));
  if (folder === undefined) return undefined;
  const kept = [workspace.root, workspace.home].flatMap((each) => withLinks(each, workspace));
  return kept.some((each) => each !== folder && isWithin(file, each) && isWithin(each, folder)) ? undefined : folder;
}

/** Whether a path lies inside a temp folder, and so is scratch. */
export function isTemp(file: string, workspace: Workspace): boolean {
  const folder = tempFolderOf(file, workspace);
  return folder !== undefined && folder !== file;
}
