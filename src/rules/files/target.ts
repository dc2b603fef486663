import path from "node:path";
import type { FileUse } from "../../model/call.ts";
import type { Repo } from "../../model/repo.ts";
import { isKnown, UNKNOWN } from "../../model/unknown.ts";
import { wildcard } from "../../model/wildcard.ts";
import { isWithin } from "../../repo/paths.ts";
import { holdsProjectOrHome, inProject, tempFolderOf } from "../../repo/places.ts";

/** Where a recursive deletion would land. */
export type Target =
  "project" | "project root" | "git folder" | "in git folder" | "temp" | "temp folder" | "outside" | "unknown";

/** A name that stands for all that a folder holds, or for all its hidden entries. */
const EVERYTHING = /^(\*+|\.\*|\.\[[!^]\.\]\*|\.\?\?\*|\?\*)$/;

function placeOf(file: string, whole: boolean, repo: Repo): Target {
  if (whole && holdsProjectOrHome(file, repo)) return inProject(file, repo) ? "project root" : "outside";
  if (inProject(file, repo)) {
    const git = [repo.root, repo.realPath(repo.root)].map((root) => path.join(root, ".git"));
    const folded = (name: string): string => name.toLowerCase();
    if (whole && git.map(folded).includes(folded(file))) return "git folder";
    return git.some((folder) => isWithin(folded(file), folded(folder))) ? "in git folder" : "project";
  }
  const temp = tempFolderOf(file, repo);
  if (temp === undefined) return "outside";
  return whole && temp === file ? "temp folder" : "temp";
}

/** Undefined for any use that is not a recursive deletion. */
export function targetOf(use: FileUse, repo: Repo): Target | undefined {
  if (use.access !== "delete" || !use.recursive || use.keepsContent) return undefined;
  if (use.path.startsWith(UNKNOWN)) return "unknown";
  if (!path.isAbsolute(use.path)) return "outside";

  const segments = use.path.split(path.sep);
  const open = segments.findIndex((name) => !isKnown(name) || (use.glob && /[*?[]/.test(name)));
  if (open < 0) {
    // Deleting a link leaves what it leads to, so only the folders above it are followed.
    const real = use.throughLink
      ? repo.realPath(use.path)
      : path.join(repo.realPath(path.dirname(use.path)), path.basename(use.path));
    const takesGit = use.names?.some((name) => wildcard(name)(".git")) && placeOf(real, true, repo) === "project root";
    return takesGit ? "git folder" : placeOf(real, !use.filtered, repo);
  }

  const folder = repo.realPath(segments.slice(0, open).join(path.sep) || path.sep);
  const rest = segments.slice(open);
  const some = placeOf(folder, false, repo);
  const all = placeOf(folder, true, repo);
  if (rest.every((name) => EVERYTHING.test(name))) return use.filtered ? some : all;
  // An unknown name may turn out empty, and then the folder itself goes.
  const mayBeAll = rest.every((name) => name.replaceAll(UNKNOWN, "") === "" || EVERYTHING.test(name));
  return mayBeAll && !use.filtered && some !== all ? "unknown" : some;
}
