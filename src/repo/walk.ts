import path from "node:path";
import type { Repo } from "../model/repo.ts";

const MOST_ENTRIES = 5000;
const NOT_SEARCHED = [".git", "node_modules", ".venv"];

const isSearched = (folder: string, repo: Repo): boolean =>
  !NOT_SEARCHED.includes(path.basename(folder)) &&
  repo.realPath(folder) === path.join(repo.realPath(path.dirname(folder)), path.basename(folder));

/** The files at or under `start`, nearest first, for as long as that stays quick. Like find, it enters no link. */
export function* filesUnder(start: string, repo: Repo): Generator<string> {
  const queue = [start];
  for (const file of queue) {
    const kind = repo.kindOf(file);
    if (kind === "file") yield file;
    else if (kind && queue.length < MOST_ENTRIES && (file === start || isSearched(file, repo))) {
      for (const name of repo.list(file)) queue.push(path.join(file, name));
    }
  }
}
