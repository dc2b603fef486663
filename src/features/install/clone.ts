import fs from "node:fs";
import path from "node:path";
import { gitRepoAt, mainTop } from "../../workspace/git/locate.ts";
import { openWorkspace } from "../../workspace/open.ts";
import { GUARD_DIR } from "../../workspace/root.ts";

/** The places that all worktrees of one clone share. */
export interface Clone {
  gitDir: string;
  /** The checkout whose uncommitted settings a client loads in every worktree. */
  mainRoot: string;
  record: string;
}

/** Undefined unless `root` is the top of a git checkout. It starts no git, as the hook calls it. */
export function cloneAt(root: string): Clone | undefined {
  const git = gitRepoAt(root, openWorkspace(root, { env: {} }));
  if (!git || git.gitDir === root || !fs.existsSync(path.join(git.gitDir, "HEAD"))) return undefined;
  return { gitDir: git.commonDir, mainRoot: mainTop(git), record: path.join(git.commonDir, GUARD_DIR, "clone.json") };
}
