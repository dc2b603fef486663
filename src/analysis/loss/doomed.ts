import type fs from "node:fs";
import path from "node:path";
import type { FileUse } from "../../core/call.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isFileOrLink, namesIn, statOf } from "../../lib/file-names.ts";
import { wildcard } from "../../lib/glob/wildcard.ts";
import { inRealFolder, isKernelFile } from "../../workspace/paths.ts";
import { isTemp } from "../../workspace/places.ts";
import { expandGlob } from "../expand-globs.ts";
import { DEPENDENCY_FOLDERS, isOutput } from "./limits.ts";

/** A walk must leave the hook time for the checkpoint. */
const MAX_ENTRIES = 30_000;

interface DoomedFile {
  path: string;
  stats: fs.Stats;
}

/** What is on disk now where a use of files deletes or overwrites. */
export interface Doomed {
  /** The paths that it names, with the links above them resolved. */
  roots: string[];
  files: DoomedFile[];
  /** The folders among them that hold a `.git`. What lies in that is not among `files`. */
  repos: string[];
  /** The folders that there was no time to enter. */
  notEntered: string[];
}

/** A write goes through a link, and a deletion does not. */
const resolved = ({ path: file, access, throughLink }: FileUse, workspace: Workspace): string =>
  access === "write" || throughLink ? workspace.realPath(file) : inRealFolder(file, workspace);

function eachPath(use: FileUse, workspace: Workspace): readonly FileUse[] {
  if (!path.isAbsolute(use.path)) return [];
  const pattern = use.path.replaceAll(UNKNOWN, "*");
  if (pattern === use.path) return use.matches ?? [use];
  // A path with no known folder could be anywhere, and the whole disk is not searched for it.
  if (!isKnown(use.path.slice(path.parse(use.path).root.length).split(path.sep)[0])) return [];
  return expandGlob(pattern, workspace).map((match) => ({ ...use, path: match }));
}

/** Whether the use takes only some of what `doomedBy` finds, and which is not known. */
export const takesSome = (use: FileUse): boolean =>
  !isKnown(use.path) ||
  (use.filtered === true && !use.names) ||
  (use.access === "write" && !use.source && !!use.recursive);

export function doomedBy(use: FileUse, workspace: Workspace): Doomed {
  const doomed: Doomed = { roots: [], files: [], repos: [], notEntered: [] };
  const tests = use.names?.map((name) => wildcard(name, { ignoreCase: true }));
  const fits = (file: string): boolean => tests?.some((test) => test(path.basename(file))) ?? true;
  const queue: { file: string; taken: boolean; source?: string }[] = [];
  for (const each of eachPath(use, workspace)) {
    const file = resolved(each, workspace);
    if (isTemp(file, workspace) || file.split(/[\\/]/).some((name) => DEPENDENCY_FOLDERS.includes(name))) continue;
    doomed.roots.push(file);
    queue.push({ file, taken: fits(file), source: use.recursive && isKnown(each.source) ? each.source : undefined });
  }
  for (const { file, taken, source } of queue) {
    const stats = isKernelFile(file) ? undefined : statOf(file);
    if (taken && stats && isFileOrLink(stats)) doomed.files.push({ path: file, stats });
    if (!stats?.isDirectory() || !use.recursive) continue;
    // Build output is the likeliest to be huge, so it must not use up the time that other folders need.
    if (queue.length > (isOutput(`${path.basename(file)}/`) ? MAX_ENTRIES / 2 : MAX_ENTRIES)) {
      if (taken) doomed.notEntered.push(file);
      continue;
    }
    for (const name of namesIn(file)) {
      const inner = { file: path.join(file, name), source: source && path.join(source, name) };
      // A copy overwrites only the files that its source has too.
      if (DEPENDENCY_FOLDERS.includes(name) || (inner.source && !statOf(inner.source))) continue;
      if (name !== ".git") queue.push({ ...inner, taken: taken || fits(name) });
      else if (taken) doomed.repos.push(file);
    }
  }
  return doomed;
}
