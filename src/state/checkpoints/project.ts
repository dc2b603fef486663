import type { Workspace } from "../../core/workspace.ts";
import { findGitRepo, mainTop } from "../../workspace/git/locate.ts";
import { isWithin } from "../../workspace/paths.ts";
import { tempFolderOf } from "../../workspace/places.ts";
import { Store } from "./store.ts";

/** A home folder is nobody's project, even with a repository of settings in it, and nor is a shared temp folder. */
const isTooWide = (folder: string, workspace: Workspace): boolean =>
  isWithin(workspace.realPath(workspace.home), folder) || tempFolderOf(folder, workspace) === folder;

/** The top of the git work tree that a folder lies in, if checkpoints may hold it. */
export function workTreeOf(folder: string, workspace: Workspace): string | undefined {
  const git = findGitRepo(folder, workspace);
  return git && git.gitDir !== git.top && !isTooWide(git.top, workspace) ? git.top : undefined;
}

/** The folder that every checkpoint of the project holds, if there is one. */
export function projectTree(workspace: Workspace): string | undefined {
  const root = workspace.realPath(workspace.root);
  return workTreeOf(root, workspace) ?? (isTooWide(root, workspace) ? undefined : root);
}

/** The store for a work tree. All the worktrees of one repository share it. */
export function storeOf(top: string, workspace: Workspace): Store {
  const git = findGitRepo(top, workspace);
  return new Store(git?.top === top ? workspace.realPath(mainTop(git)) : top, workspace);
}

export const projectStore = (workspace: Workspace): Store =>
  storeOf(projectTree(workspace) ?? workspace.realPath(workspace.root), workspace);
