import path from "node:path";
import type { Workspace } from "../core/workspace.ts";
import { isWithin } from "./paths.ts";
import { GUARD_DIR } from "./root.ts";
import { visibleNames } from "./walk.ts";

const folded = (name: string): string => name.normalize("NFC").toLowerCase();

/** As on macOS, and on a Windows drive under WSL. */
const ignoresCase = (workspace: Workspace): boolean =>
  [".git", GUARD_DIR].some((name) => workspace.kindOf(path.join(workspace.root, name.toUpperCase())));

/** A path in the disk's own spelling, as far as it exists: `SRC/new.ts` may be `src/new.ts`. Links are not followed. */
export function spelledAsOnDisk(file: string, workspace: Workspace): string {
  if (!path.isAbsolute(file) || !ignoresCase(workspace)) return file;
  let folder = [workspace.root, workspace.home].find((each) => isWithin(file, each)) ?? path.parse(file).root;
  const names = file.slice(folder.length).split(path.sep).filter(Boolean);
  for (const [index, name] of names.entries()) {
    if (!workspace.kindOf(path.join(folder, name)))
      return [path.join(folder, name), ...names.slice(index + 1)].join(path.sep);
    const listed = visibleNames(folder, workspace);
    const own = listed.includes(name) ? name : listed.find((each) => folded(each) === folded(name));
    folder = path.join(folder, own ?? name);
  }
  return folder;
}
