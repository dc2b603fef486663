import path from "node:path";
import type { Repo } from "../model/repo.ts";
import { isWithin } from "./paths.ts";
import { GUARD_DIR } from "./root.ts";

const folded = (name: string): string => name.normalize("NFC").toLowerCase();

/** As on macOS, and on a Windows drive under WSL. */
const ignoresCase = (repo: Repo): boolean =>
  [".git", GUARD_DIR].some((name) => repo.kindOf(path.join(repo.root, name.toUpperCase())));

/** A path in the disk's own spelling, as far as it exists: `SRC/new.ts` may be `src/new.ts`. Links are not followed. */
export function spelledAsOnDisk(file: string, repo: Repo): string {
  if (!path.isAbsolute(file) || !ignoresCase(repo)) return file;
  let folder = [repo.root, repo.home].find((each) => isWithin(file, each)) ?? path.parse(file).root;
  const names = file.slice(folder.length).split(path.sep).filter(Boolean);
  for (const [index, name] of names.entries()) {
    if (!repo.kindOf(path.join(folder, name)))
      return [path.join(folder, name), ...names.slice(index + 1)].join(path.sep);
    const listed = repo.list(folder);
    const own = listed.includes(name) ? name : listed.find((each) => folded(each) === folded(name));
    folder = path.join(folder, own ?? name);
  }
  return folder;
}
