import path from "node:path";
import type { FileUse } from "../model/call.ts";
import type { Repo } from "../model/repo.ts";
import { isKnown } from "../model/unknown.ts";
import { ANY_DEPTH } from "../shell/find.ts";
import { hasWildcard, wildcard } from "../shell/wildcard.ts";

/** Bounds the folders that one pattern may list, so that a wide one stays quick. */
const MOST_FOLDERS = 500;

/** The existing paths that an absolute shell pattern names. A name that only looks like a pattern counts too. */
export function expandGlob(pattern: string, repo: Repo): string[] {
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
    found = found.slice(0, MOST_FOLDERS).flatMap((folder) =>
      repo
        .list(folder)
        .filter(fits)
        .map((name) => path.join(folder, name)),
    );
  }
  return hasWildcard(path.basename(pattern)) ? found : found.filter((file) => repo.kindOf(file));
}

/** A use of a pattern, followed by a use of each path that it matches. */
export function withMatches(use: FileUse, repo: Repo): FileUse[] {
  if (!use.glob || !isKnown(use.path) || use.path.includes(ANY_DEPTH)) return [use];
  const matches = expandGlob(use.path, repo);
  return [{ ...use, matches }, ...matches.map((file) => ({ ...use, path: file, glob: false }))];
}
