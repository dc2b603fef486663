import path from "node:path";
import { type Action, mapPaths } from "../../core/action.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isWithin } from "../../workspace/paths.ts";
import { findRoot } from "../../workspace/root.ts";

/** Moves a past session's calls into this project, so that its policy and its remotes apply to them. */
interface Relocation {
  /** The project's folder as it was recorded. */
  from: string;
  action(action: Action): Action;
}

const HOME = /^\/(?:(?:Users|home)\/[^/]+|root)(?=\/|$)/;
/** A missing folder under `worktrees/` was probably a worktree's root, and not a subfolder of this project. */
const IN_WORKTREES = /\/\.?worktrees\//;

function recordedRoot(startDir: string, workspace: Workspace): string {
  if (workspace.kindOf(startDir) === "folder") return findRoot(startDir);
  const goneSubfolder = isWithin(startDir, workspace.root) && !IN_WORKTREES.test(startDir.slice(workspace.root.length));
  return goneSubfolder ? workspace.root : startDir;
}

/** Gives the relocation for the folder in which a session began. Calls come session by session, so it keeps the last. */
export function relocator(workspace: Workspace): (startDir: string) => Relocation {
  let last: { startDir: string; moved: Relocation } | undefined;
  return (startDir) => {
    if (last?.startDir !== startDir) last = { startDir, moved: relocation(startDir, workspace) };
    return last.moved;
  };
}

function relocation(startDir: string, workspace: Workspace): Relocation {
  const from = recordedRoot(startDir, workspace);
  const home = isWithin(from, workspace.home) ? workspace.home : HOME.exec(from)?.[0];
  const moves = new Map<string, string>();
  // A session that began in the home folder or above it had no project to move.
  if (from !== home && from !== path.dirname(from)) moves.set(from, workspace.root);
  if (home) moves.set(home, workspace.home);
  if ([...moves].every(([before, after]) => before === after)) return { from, action: (action) => action };

  const place = (file: string): string => {
    const [before, after] = [...moves].find(([folder]) => isWithin(file, folder)) ?? ["", ""];
    return after + file.slice(before.length);
  };
  const command = commandMover(moves);
  return { from, action: (action) => mapPaths(action, place, command) };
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
