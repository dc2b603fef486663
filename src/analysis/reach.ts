import path from "node:path";
import type { FileUse } from "../core/call.ts";
import type { Workspace } from "../core/workspace.ts";
import { type FileGlob, matchesFile } from "../lib/glob/file-glob.ts";
import { wildcard } from "../lib/glob/wildcard.ts";
import { unique } from "../lib/list.ts";
import { findGitRepo, isLinkedWorktree } from "../workspace/git/locate.ts";
import { isWithin, projectPath } from "../workspace/paths.ts";

export const changes = ({ access }: FileUse): boolean => access === "write" || access === "delete";

const knownNames = new WeakMap<Workspace, { file: string; names: string[] }>();

/** What a glob may know a file as: by its own path, by where its links lead, and from the top of a linked worktree. */
export function namesOf(file: string, workspace: Workspace): string[] {
  const last = knownNames.get(workspace);
  if (last?.file === file) return last.names;
  const names = [
    projectPath(file, workspace.root),
    projectPath(workspace.realPath(file), workspace.realPath(workspace.root)),
  ];
  const git = findGitRepo(path.dirname(file), workspace);
  const own = git && isLinkedWorktree(git) ? findGitRepo(workspace.root, workspace) : undefined;
  if (git && own && workspace.realPath(git.commonDir) === workspace.realPath(own.commonDir)) {
    names.push(projectPath(file, path.join(git.top, path.relative(own.top, workspace.root))));
  }
  const distinct = unique(names.map((name) => name.normalize("NFC")));
  // Every rule asks about the same file in turn.
  knownNames.set(workspace, { file, names: distinct });
  return distinct;
}

export const isNamedBy = (globs: FileGlob[], file: string, workspace: Workspace): boolean =>
  namesOf(file, workspace).some((name) => matchesFile(globs, name));

/** Whether a recursive change of a folder would alter this file under it. */
export function reaches(use: FileUse, file: string, workspace: Workspace): boolean {
  if (!use.recursive || !changes(use) || !isWithin(file, use.path)) return false;
  if (use.source) return workspace.kindOf(path.join(use.source, path.relative(use.path, file))) !== undefined;
  if (use.filtered && !use.names?.some((name) => wildcard(name)(path.basename(file)))) return false;
  return workspace.kindOf(file) !== undefined;
}
