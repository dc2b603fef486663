import fs from "node:fs";
import path from "node:path";
import { isSecret } from "../../analysis/secret-files.ts";
import type { Context } from "../../core/rule.ts";
import { BUILD } from "../../lib/build.ts";
import { writeCache } from "../../lib/cache.ts";
import { bestEffort } from "../../lib/debug.ts";
import { shortHash } from "../../lib/hash.ts";
import { readJson } from "../../lib/read.ts";
import { userCacheDir } from "../../lib/user-folders.ts";
import { findGitRepo, isLinkedWorktree, mainTop } from "../../workspace/git/locate.ts";
import { isWithin } from "../../workspace/paths.ts";

/** The names in one folder, as they were when it had this modification time. */
interface Listing {
  changed: number;
  folders: string[];
  secrets: string[];
}

/** The nearest to the root are searched first, since that is where secret files are kept. */
const MAX_FOLDERS = 400;
const NOT_SEARCHED =
  /^(?:\.git|node_modules|\.?venv|vendor|target|dist|build|__pycache__|\.next|\.cache|\.rulesmith|worktrees)$/;

function list(folder: string, changed: number, context: Context): Listing {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  const names = (keep: (entry: fs.Dirent) => boolean): string[] => entries.filter(keep).map(({ name }) => name);
  return {
    changed,
    folders: names((entry) => entry.isDirectory() && !NOT_SEARCHED.test(entry.name)),
    secrets: names((entry) => !entry.isDirectory() && isSecret(path.join(folder, entry.name), context)),
  };
}

/** The project's secret files. It runs after every call, so a folder is listed again only when it has changed. */
export function findSecretFiles(alsoIn: string[], context: Context): string[] {
  const { workspace, policy } = context;
  const key = shortHash(JSON.stringify([BUILD, workspace.root, policy.secretFiles]));
  const cacheFile = path.join(userCacheDir(workspace.env), `secret-files-${key}.json`);
  const cached = readJson<Record<string, Listing>>(cacheFile) ?? {};
  const listings: Record<string, Listing> = {};
  const queue = new Set([workspace.root, ...alsoIn.filter((folder) => isWithin(folder, workspace.root))]);
  // Git leaves ignored files out of a new worktree, so programs run there often load the main checkout's.
  const git = findGitRepo(workspace.root, workspace);
  if (git && isLinkedWorktree(git)) queue.add(mainTop(git));
  for (const folder of queue) {
    const listing = bestEffort(() => {
      const changed = fs.statSync(folder).mtimeMs;
      return cached[folder]?.changed === changed ? cached[folder] : list(folder, changed, context);
    });
    if (!listing) continue;
    listings[folder] = listing;
    for (const name of listing.folders) if (queue.size < MAX_FOLDERS) queue.add(path.join(folder, name));
  }
  const found = Object.entries(listings);
  if (found.some(([folder, listing]) => listing !== cached[folder])) writeCache(cacheFile, JSON.stringify(listings));
  return found.flatMap(([folder, { secrets }]) => secrets.map((name) => path.join(folder, name)));
}
