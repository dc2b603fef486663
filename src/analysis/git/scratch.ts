import type { Workspace } from "../../core/workspace.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { isWithin } from "../../workspace/paths.ts";
import { isTemp } from "../../workspace/places.ts";
import type { GitState } from "./line/state.ts";

export const isScratchFolder = (folder: string, workspace: Workspace): boolean =>
  isTemp(folder, workspace) && !isWithin(workspace.realPath(workspace.root), workspace.realPath(folder));

/** The call's work tree lies in a temp folder, so its files are nobody's work. */
export const inScratchTree = ({ call, git, workspace }: GitState): boolean =>
  isScratchFolder(git?.top ?? call.cwd, workspace);

/** So does its history. A worktree in a temp folder still shares the branches and stash of its repository. */
export const inScratchRepo = ({ call, git, workspace }: GitState): boolean =>
  isScratchFolder(git?.commonDir ?? call.cwd, workspace) &&
  (git === undefined || git.commonDir !== findGitRepo(workspace.root, workspace)?.commonDir);
