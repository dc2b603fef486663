import fs from "node:fs";
import path from "node:path";

export const GUARD_DIR = ".rulesmith";

/** The nearest folder, from `start` upwards, that holds `name`. */
export function findUp(start: string, names: string[]): string | undefined {
  for (let dir = start; ; dir = path.dirname(dir)) {
    if (names.some((name) => fs.existsSync(path.join(dir, name)))) return dir;
    if (dir === path.dirname(dir)) return undefined;
  }
}

/** The project that `start` lies in: the nearest folder with a `.rulesmith` or a `.git`, else `start` itself. */
export function findRoot(start: string): string {
  const from = path.resolve(start);
  return findUp(from, [GUARD_DIR, ".git"]) ?? from;
}
