import fs from "node:fs";
import path from "node:path";
import { foldersUp } from "./paths.ts";

export const GUARD_DIR = ".rulesmith";

// The names in Guard's folder, which are the same in a person's own folder and in a plugin's.
export const POLICY_NAMES = ["policy.yaml", "policy.yml"];
/** The folder with the copies of the packs that the policy extends. */
export const COPIES_DIR = "packs";
/** What `init` has added. */
export const INSTALL_RECORD = "install.json";

/** The nearest folder, from `start` upwards, that holds one of `names`. */
export const findUp = (start: string, names: string[]): string | undefined =>
  [...foldersUp(start)].find((folder) => names.some((name) => fs.existsSync(path.join(folder, name))));

/** The project that `start` lies in: the nearest folder with a `.rulesmith` or a `.git`, else `start` itself. */
export function findRoot(start: string): string {
  const from = path.resolve(start);
  return findUp(from, [GUARD_DIR, ".git"]) ?? from;
}
