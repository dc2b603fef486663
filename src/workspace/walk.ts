import path from "node:path";
import type { Workspace } from "../core/workspace.ts";
import { ignoringCodes, NO_PERMISSION } from "../lib/errors.ts";
import { inRealFolder } from "./paths.ts";

const MAX_ENTRIES = 5000;
const NOT_SEARCHED = [".git", "node_modules", ".venv"];

const isSearched = (folder: string, workspace: Workspace): boolean =>
  !NOT_SEARCHED.includes(path.basename(folder)) && workspace.realPath(folder) === inRealFolder(folder, workspace);

/** A folder's names as a search or a wildcard sees them: both pass over a folder that they may not read. */
export const visibleNames = (folder: string, workspace: Workspace): string[] =>
  ignoringCodes(NO_PERMISSION, () => workspace.list(folder)) ?? [];

/** The files at or under `start`, nearest first, for as long as that stays quick. Like find, it enters no link. */
export function* filesUnder(start: string, workspace: Workspace): Generator<string> {
  const queue = [start];
  for (const file of queue) {
    const kind = workspace.kindOf(file);
    if (kind === "file") yield file;
    else if (kind && queue.length < MAX_ENTRIES && (file === start || isSearched(file, workspace))) {
      for (const name of visibleNames(file, workspace)) queue.push(path.join(file, name));
    }
  }
}
