import path from "node:path";
import type { Repo } from "../model/repo.ts";
import { isWithin } from "./paths.ts";

const SYSTEM_TEMP = ["/tmp", "/var/tmp", "/private/tmp", "/private/var/tmp", "/dev/shm"];
const MAC_TEMP = /^(\/private)?\/var\/folders\/[^/]+\/[^/]+\/T(?=\/|$)/;

const withLinks = (folder: string, repo: Repo): string[] => [folder, repo.realPath(folder)];

/** Whether a path is the project or lies in it. A client started in the home folder, or above it, has no project. */
export const inProject = (file: string, repo: Repo): boolean =>
  !isWithin(repo.home, repo.root) && withLinks(repo.root, repo).some((root) => isWithin(file, root));

/** Whether deleting a path would take the project or the home folder with it. */
export const holdsProjectOrHome = (file: string, repo: Repo): boolean =>
  [repo.root, repo.home].flatMap((folder) => withLinks(folder, repo)).some((folder) => isWithin(folder, file));

/** The temp folder that a path is, or lies in. The project and the home folder are never temp, wherever they lie. */
export function tempFolderOf(file: string, repo: Repo): string | undefined {
  const named = [repo.env.TMPDIR, repo.env.TEMP].flatMap((folder) =>
    folder && path.isAbsolute(folder) && !isWithin(repo.home, path.resolve(folder))
      ? withLinks(path.resolve(folder), repo)
      : [],
  );
  const folder = [...named, ...SYSTEM_TEMP].find((temp) => isWithin(file, temp)) ?? MAC_TEMP.exec(file)?.[0];
  if (folder === undefined) return undefined;
  const kept = [repo.root, repo.home].flatMap((each) => withLinks(each, repo));
  return kept.some((each) => each !== folder && isWithin(file, each) && isWithin(each, folder)) ? undefined : folder;
}

/** Whether a path lies inside a temp folder, and so is scratch. */
export function isTemp(file: string, repo: Repo): boolean {
  const folder = tempFolderOf(file, repo);
  return folder !== undefined && folder !== file;
}
