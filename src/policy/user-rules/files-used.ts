import path from "node:path";
import { changes, reaches } from "../../analysis/reach.ts";
import type { FileUse } from "../../core/call.ts";
import type { UserRule } from "../../core/policy.ts";
import type { Workspace } from "../../core/workspace.ts";
import type { FileGlob } from "../../lib/glob/file-glob.ts";
import { isWithin, resolveUserPath } from "../../workspace/paths.ts";
import { filesUnder } from "../../workspace/walk.ts";
import { isInFileSet } from "./conditions.ts";

export type PathPattern = NonNullable<UserRule["path"]>;

/** The folders that hold all that a glob can match. A leading slash may mean the disk's root or the project's. */
function basesOf({ text }: FileGlob, { root, home }: Workspace): string[] {
  const base = text.replace(/[^/]*[*?[{(].*/s, "");
  if (base.startsWith("~/")) return [resolveUserPath(base, root, home)];
  return [path.resolve(root, `./${base}`), ...(path.isAbsolute(base) ? [path.resolve(base)] : [])];
}

/** The files that a recursive change would alter at or under `start`. A copy brings those of its source. */
function* alteredUnder(start: string, use: FileUse, workspace: Workspace): Generator<string> {
  const origin = use.source ? path.join(use.source, path.relative(use.path, start)) : start;
  for (const found of filesUnder(origin, workspace)) {
    const file = start + found.slice(origin.length);
    if (reaches(use, file, workspace)) yield file;
  }
}

/** In a diff or an example, the file's old text tells whether it was there. */
const isNew = (file: string, { edit }: FileUse, workspace: Workspace): boolean =>
  edit?.kind === "done" && edit.before !== undefined
    ? edit.before === ""
    : edit?.kind !== "delete" && workspace.kindOf(file) === undefined;

/** A file of the set that a use reaches. */
export function fileInSet(set: PathPattern, use: FileUse, workspace: Workspace): string | undefined {
  const counts = (file: string): boolean =>
    isInFileSet(set, file, workspace) &&
    (set.access === "create" || set.access === "modify"
      ? isNew(file, use, workspace) === (set.access === "create")
      : true);
  // A folder may be in the set while all that is taken from it is excepted.
  const isSifted = use.recursive && use.filtered && use.names && set.except.length > 0;
  if (!isSifted && counts(use.path)) return use.path;
  if (!use.recursive || !changes(use)) return undefined;
  for (const base of set.files.flatMap((glob) => basesOf(glob, workspace))) {
    const start = isWithin(base, use.path) ? base : isWithin(use.path, base) ? use.path : undefined;
    for (const file of start ? alteredUnder(start, use, workspace) : []) if (counts(file)) return file;
  }
  return undefined;
}
