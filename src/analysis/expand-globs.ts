import path from "node:path";
import type { Call, FileUse } from "../core/call.ts";
import { isKnown } from "../core/unknown.ts";
import type { Workspace } from "../core/workspace.ts";
import { hasWildcard, wildcard } from "../lib/glob/wildcard.ts";
import { isWithin } from "../workspace/paths.ts";
import { filesUnder, visibleNames } from "../workspace/walk.ts";
import { ANY_DEPTH, takesAllFound } from "./bash/find.ts";

/** Bounds the folders that one pattern may list, so that a wide one stays quick. */
const MAX_FOLDERS = 500;

/** The existing paths that an absolute shell pattern names. A name that only looks like a pattern counts too. */
export function expandGlob(pattern: string, workspace: Workspace): string[] {
  const { root } = path.parse(pattern);
  let found = [root];
  for (const segment of pattern.slice(root.length).split(path.sep)) {
    if (!hasWildcard(segment)) {
      found = found.map((folder) => path.join(folder, segment));
      continue;
    }
    const matches = wildcard(segment);
    const fits = (name: string): boolean =>
      name === segment || (matches(name) && (name[0] !== "." || segment[0] === "."));
    found = found.slice(0, MAX_FOLDERS).flatMap((folder) =>
      visibleNames(folder, workspace)
        .filter(fits)
        .map((name) => path.join(folder, name)),
    );
  }
  return hasWildcard(path.basename(pattern)) ? found : found.filter((file) => workspace.kindOf(file));
}

/** The files that a search's pattern names, at any depth under its folder. */
function expandSearch(pattern: string, workspace: Workspace): string[] {
  const [folder = "", name = ""] = pattern.split(ANY_DEPTH);
  // A search that names no file is judged by its folder alone.
  if (name === "") return [];
  const fits = wildcard(name.slice(1));
  return [...filesUnder(folder, workspace)].filter((file) => fits(path.basename(file)));
}

/** A copy such as `cp from/* to/` writes the names that are in `from`, if any are there yet. */
function arrivals({ path: target, source = "" }: FileUse, workspace: Workspace): { file: string; source: string }[] {
  const folder = path.dirname(target);
  const keepsName = path.basename(source) === path.basename(target);
  if (!keepsName || !isKnown(source) || hasWildcard(folder)) return [];
  return expandGlob(source, workspace).map((file) => ({ file: path.join(folder, path.basename(file)), source: file }));
}

/** The folder at the start of a path whose name is no pattern, whatever it holds: the project's, or the home folder. */
export const literalStart = (file: string, { root, home }: Workspace): string =>
  [root, home].find((folder) => isWithin(file, folder)) ?? "";

/** The use of a pattern, with the paths that it matches. */
export function withMatches(use: FileUse, call: Call, workspace: Workspace): FileUse {
  if (!use.glob || !isKnown(use.path)) return use;
  if (!hasWildcard(use.path.slice(literalStart(use.path, workspace).length))) return { ...use, glob: false };
  const at = (file: string): FileUse => ({ ...use, path: file, glob: false });
  if (use.path.includes(ANY_DEPTH)) {
    const writesAll = use.access === "write" && takesAllFound(call);
    return writesAll ? { ...use, matches: expandSearch(use.path, workspace).map(at) } : use;
  }
  const copies = arrivals(use, workspace).map(({ file, source }) => ({ ...at(file), source }));
  return { ...use, matches: copies.length > 0 ? copies : expandGlob(use.path, workspace).map(at) };
}
