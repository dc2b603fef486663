import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";

/** The project's folder within its repository, with a closing slash. Empty at the top. */
export function subfolderOf(workspace: Workspace): string {
  const root = workspace.realPath(workspace.root);
  const inside = path.relative(workspace.realPath(findGitRepo(root, workspace)?.top ?? root), root);
  return inside && `${inside.replaceAll(path.sep, "/")}/`;
}
