import type { Repo } from "../../model/repo.ts";
import { findGitRepo } from "../../repo/git/locate.ts";
import { isWithin } from "../../repo/paths.ts";
import { isTemp } from "../../repo/places.ts";
import type { GitState } from "./line/state.ts";

export const isScratchFolder = (folder: string, repo: Repo): boolean =>
  isTemp(folder, repo) && !isWithin(repo.realPath(repo.root), repo.realPath(folder));

/** The call's work tree lies in a temp folder, so its files are nobody's work. */
export const inScratchTree = ({ call, git, repo }: GitState): boolean => isScratchFolder(git?.top ?? call.cwd, repo);

/** So does its history. A worktree in a temp folder still shares the branches and stash of its repository. */
export const inScratchRepo = ({ call, git, repo }: GitState): boolean =>
  isScratchFolder(git?.commonDir ?? call.cwd, repo) &&
  (git === undefined || git.commonDir !== findGitRepo(repo.root, repo)?.commonDir);
