import type { Workspace } from "../../core/workspace.ts";
import { findGitRepo, subfolderIn } from "../../workspace/git/locate.ts";

/** The project's folder within its repository, with a closing slash. Empty at the top. */
export function subfolderOf(workspace: Workspace): string {
  const git = findGitRepo(workspace.root, workspace);
  const inside = git && subfolderIn(git, workspace);
  return inside ? `${inside}/` : "";
}
