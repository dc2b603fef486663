import fs from "node:fs";
import path from "node:path";
import { readText } from "../disk/read.ts";
import { GUARD_DIR } from "../repo/root.ts";

/** The places that all worktrees of one clone share. */
export interface Clone {
  gitDir: string;
  /** The checkout whose uncommitted settings a client loads in every worktree. */
  mainRoot: string;
  record: string;
}

/** Undefined unless `root` is the top of a git checkout. It starts no git, as the hook calls it. */
export function cloneAt(root: string): Clone | undefined {
  const dotGit = path.join(root, ".git");
  const stats = fs.statSync(dotGit, { throwIfNoEntry: false });
  if (!stats) return undefined;
  const own = stats.isDirectory()
    ? dotGit
    : path.resolve(root, /^gitdir: (.*)/.exec(readText(dotGit) ?? "")?.[1] ?? "");
  if (!fs.existsSync(path.join(own, "HEAD"))) return undefined;
  const gitDir = path.resolve(own, readText(path.join(own, "commondir"))?.trim() ?? "");
  const mainRoot = path.basename(gitDir) === ".git" ? path.dirname(gitDir) : root;
  return { gitDir, mainRoot, record: path.join(gitDir, GUARD_DIR, "clone.json") };
}
