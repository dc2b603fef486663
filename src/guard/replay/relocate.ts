import path from "node:path";
import type { Action } from "../../model/action.ts";
import type { Repo } from "../../model/repo.ts";
import { isWithin } from "../../repo/paths.ts";
import { findRoot } from "../../repo/root.ts";

/** Moves a past session's calls into this project, so that its policy and its remotes apply to them. */
export interface Relocation {
  /** The project's folder as it was recorded. */
  from: string;
  action(action: Action): Action;
}

const HOME = /^\/(?:(?:Users|home)\/[^/]+|root)(?=\/|$)/;
/** Where a worktree that has since been removed may have begun. */
const IN_WORKTREES = /\/\.?worktrees\//;

function recordedRoot(startDir: string, repo: Repo): string {
  if (repo.kindOf(startDir) === "folder") return findRoot(startDir);
  const goneSubfolder = isWithin(startDir, repo.root) && !IN_WORKTREES.test(startDir.slice(repo.root.length));
  return goneSubfolder ? repo.root : startDir;
}

export function relocation(startDir: string, repo: Repo): Relocation {
  const from = recordedRoot(startDir, repo);
  const home = isWithin(from, repo.home) ? repo.home : HOME.exec(from)?.[0];
  const moves = new Map<string, string>();
  // A session that began in the home folder or above it had no project to move.
  if (from !== home && from !== path.dirname(from)) moves.set(from, repo.root);
  if (home) moves.set(home, repo.home);
  if ([...moves].every(([before, after]) => before === after)) return { from, action: (action) => action };

  const place = (file: string): string => {
    const [before, after] = [...moves].find(([folder]) => isWithin(file, folder)) ?? ["", ""];
    return after + file.slice(before.length);
  };
  const command = commandMover(moves);
  return {
    from,
    action: (action) =>
      action.kind === "run"
        ? { ...action, command: command(action.command), cwd: place(action.cwd) }
        : { ...action, path: place(action.path) },
  };
}

/** Rewrites the folders that a command names, keeping each one word whatever the new name holds. */
function commandMover(moves: Map<string, string>): (command: string) => string {
  const folders = [...moves.keys()].map((folder) => folder.replace(/[^\w/]/g, "\\\\?[\\$&]")).join("|");
  const pattern = new RegExp(`(?<![\\w./-])(${folders})(?![\\w.-])|\\\\.|['"]`, "g");
  return (command) => {
    let quote = "";
    return command.replace(pattern, (found, folder: string | undefined) => {
      if (folder === undefined) {
        if (found.length === 1) quote = quote === found ? "" : quote || found;
        return found;
      }
      const moved = moves.get(folder) ?? moves.get(folder.replaceAll("\\", "")) ?? folder;
      if (quote === "'") return moved.replaceAll("'", "'\\''");
      return moved.replace(quote ? /["$`\\]/g : /[^\w/.\u0080-\uffff-]/g, "\\$&");
    });
  };
}
