import path from "node:path";
import type { Workspace } from "../core/workspace.ts";

const MAX_ENTRIES = 5000;
const NOT_SEARCHED = [".git", "node_modules", ".venv"];

const isSearched = (folder: string, workspace: Workspace): boolean =>
  !NOT_SEARCHED.includes(path.basename(folder)) &&
  workspace.realPath(folder) === path.join(workspace.realPath(path.dirname(folder)), path.basename(folder));

/** The files at or under `start`, nearest first, for as long as that stays quick. Like find, it enters no link. */
export function* filesUnder(start: string, workspace: Workspace): Generator<string> {
  const queue = [start];
  for (const file of queue) {
    const kind = workspace.kindOf(file);
    if (kind === "file") yield file;
    else if (kind && queue.length < MAX_ENTRIES && (file === start || isSearched(file, workspace))) {
      for (const name of workspace.list(file)) queue.push(path.join(file, name));
    }
  }
}
