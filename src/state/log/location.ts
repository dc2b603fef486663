import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { readConfig } from "../../workspace/git/config.ts";
import { findGitRepo, isLinkedWorktree, mainTop, subfolderIn } from "../../workspace/git/locate.ts";
import type { StateOwner } from "../../workspace/state.ts";

/** A linked worktree writes to the main checkout's log, so that its calls outlive it. */
export function logOwner(workspace: Workspace): StateOwner {
  const git = findGitRepo(workspace.root, workspace);
  if (!git || !isLinkedWorktree(git)) return workspace;
  // A bare repository has no main checkout, and stands in for one.
  const main = mainTop(git) === git.top ? git.commonDir : mainTop(git);
  return { root: path.join(main, subfolderIn(git, workspace)), env: workspace.env };
}

/** The same in every clone: the repository's name on its server, or else the main checkout's folder name. */
export function projectName(workspace: Workspace): string {
  const git = findGitRepo(workspace.root, workspace);
  const [, url = ""] = readConfig(git, workspace).findLast(([key]) => key === "remote.origin.url") ?? [];
  const hosted = /^(?:(?!file:)\w+:\/\/[^/]+\/|[^/\\:]{2,}:(?!\/\/))(?:.*\/)?([^/?#]+?)(?:\.git)?\/?$/.exec(url)?.[1];
  if (!git || !hosted) return path.basename(logOwner(workspace).root, ".git");
  return [hosted, subfolderIn(git, workspace)].filter(Boolean).join("/");
}
