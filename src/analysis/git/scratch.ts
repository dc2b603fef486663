import type { GitState } from "../../core/git-state.ts";
import type { Workspace } from "../../core/workspace.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { isWithin } from "../../workspace/paths.ts";
import { isTemp } from "../../workspace/places.ts";

export const isScratchFolder = (folder: string, workspace: Workspace): boolean =>
  isTemp(folder, workspace) && !isWithin(workspace.realPath(workspace.root), workspace.realPath(folder));

/** The call's work tree lies in a temp folder, so its files are nobody's work. */
export const inScratchTree = ({ call, repo, workspace }: GitState): boolean =>
  isScratchFolder(repo?.top ?? call.cwd, workspace);

/** So does its history. A worktree in a temp folder still shares the branches and stash of its repository. */
export const inScratchRepo = ({ call, repo, workspace }: GitState): boolean =>
  isScratchFolder(repo?.commonDir ?? call.cwd, workspace) &&
  (repo === undefined || repo.commonDir !== findGitRepo(workspace.root, workspace)?.commonDir);
