import path from "node:path";
import type { Workspace } from "../../core/workspace.ts";
import { unique } from "../../lib/list.ts";
import { inRealFolder } from "../../workspace/paths.ts";
import { visibleNames } from "../../workspace/walk.ts";

const NOT_THE_PROJECTS = [".git", "node_modules"];

function filesUnder(workspace: Workspace, folder: string, isCheckout: boolean): string[] {
  const listed = isCheckout
    ? workspace.tryGit(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
    : undefined;
  // Git lists nothing in a tree that is no repository, so the folder is read directly.
  const names = listed?.length
    ? unique(listed)
    : visibleNames(folder, workspace).filter((name) => !NOT_THE_PROJECTS.includes(name));
  return names.flatMap((name) => {
    const file = path.resolve(folder, name);
    const kind = workspace.kindOf(file);
    if (kind !== "folder") return kind ? [name] : [];
    const isLink = workspace.realPath(file) !== inRealFolder(file, workspace);
    if (isLink) return [name];
    const inner = filesUnder(workspace, file, workspace.kindOf(path.join(file, ".git")) !== undefined);
    return inner.map((each) => path.posix.join(name, each));
  });
}

/** Each file that is on disk and that git does not ignore, submodules included, relative to the project. */
export const projectFiles = (workspace: Workspace): string[] => filesUnder(workspace, workspace.root, true).sort();
