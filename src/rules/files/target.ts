import path from "node:path";
import { literalStart } from "../../analysis/expand-globs.ts";
import type { FileUse } from "../../core/call.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { wildcard } from "../../lib/glob/wildcard.ts";
import { inRealFolder, isWithin } from "../../workspace/paths.ts";
import { holdsProjectOrHome, inProject, tempFolderOf } from "../../workspace/places.ts";

/** Where a recursive deletion would land. */
export type Target =
  "project" | "project root" | "git folder" | "in git folder" | "temp" | "temp folder" | "outside" | "unknown";

/** A name that stands for all that a folder holds, or for all its hidden entries. */
const EVERYTHING = /^(\*+|\.\*|\.\[[!^]\.\]\*|\.\?\?\*|\?\*)$/;

function placeOf(file: string, whole: boolean, workspace: Workspace): Target {
  if (whole && holdsProjectOrHome(file, workspace)) return inProject(file, workspace) ? "project root" : "outside";
  if (inProject(file, workspace)) {
    const git = [workspace.root, workspace.realPath(workspace.root)].map((root) => path.join(root, ".git"));
    const folded = (name: string): string => name.toLowerCase();
    if (whole && git.map(folded).includes(folded(file))) return "git folder";
    return git.some((folder) => isWithin(folded(file), folded(folder))) ? "in git folder" : "project";
  }
  const temp = tempFolderOf(file, workspace);
  if (temp === undefined) return "outside";
  return whole && temp === file ? "temp folder" : "temp";
}

/** Undefined for any use that is not a recursive deletion. */
export function targetOf(use: FileUse, workspace: Workspace): Target | undefined {
  if (use.access !== "delete" || !use.recursive || use.keepsContent) return undefined;
  if (use.path.startsWith(UNKNOWN)) return "unknown";
  if (!path.isAbsolute(use.path)) return "outside";

  const segments = use.path.split("/");
  const literal = literalStart(use.path, workspace).split(path.sep).length;
  const open = segments.findIndex((name, at) => !isKnown(name) || (use.glob && at >= literal && /[*?[]/.test(name)));
  if (open < 0) {
    // Deleting a link leaves what it leads to, so only the folders above it are followed.
    const real = use.throughLink ? workspace.realPath(use.path) : inRealFolder(use.path, workspace);
    const takesGit =
      use.names?.some((name) => wildcard(name)(".git")) && placeOf(real, true, workspace) === "project root";
    return takesGit ? "git folder" : placeOf(real, !use.filtered, workspace);
  }

  const folder = workspace.realPath(path.resolve(`${segments.slice(0, open).join("/")}/`));
  const rest = segments.slice(open);
  const some = placeOf(folder, false, workspace);
  const all = placeOf(folder, true, workspace);
  if (rest.every((name) => EVERYTHING.test(name))) return use.filtered ? some : all;
  // An unknown name may turn out empty, and then the folder itself goes.
  const mayBeAll = rest.every((name) => name.replaceAll(UNKNOWN, "") === "" || EVERYTHING.test(name));
  return mayBeAll && !use.filtered && some !== all ? "unknown" : some;
}
