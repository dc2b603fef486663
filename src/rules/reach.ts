import path from "node:path";
import type { FileUse } from "../model/call.ts";
import { type Glob, matchesAny } from "../model/policy.ts";
import type { Repo } from "../model/repo.ts";
import { wildcard } from "../model/wildcard.ts";
import { findGitRepo, isLinkedWorktree } from "../repo/git/locate.ts";
import { isWithin, projectPath } from "../repo/paths.ts";

export const changes = ({ access }: FileUse): boolean => access === "write" || access === "delete";

const knownNames = new WeakMap<Repo, { file: string; names: string[] }>();

/** What a glob may know a file as: by its own path, by where its links lead, and from the top of a linked worktree. */
export function namesOf(file: string, repo: Repo): string[] {
  const last = knownNames.get(repo);
  if (last?.file === file) return last.names;
  const names = [projectPath(file, repo.root), projectPath(repo.realPath(file), repo.realPath(repo.root))];
  const git = findGitRepo(path.dirname(file), repo);
  const own = git && isLinkedWorktree(git) ? findGitRepo(repo.root, repo) : undefined;
  if (git && own && repo.realPath(git.commonDir) === repo.realPath(own.commonDir)) {
    names.push(projectPath(file, path.join(git.top, path.relative(own.top, repo.root))));
  }
  const distinct = [...new Set(names.map((name) => name.normalize("NFC")))];
  // Every rule asks about the same file in turn.
  knownNames.set(repo, { file, names: distinct });
  return distinct;
}

export const isNamedBy = (globs: Glob[], file: string, repo: Repo): boolean =>
  namesOf(file, repo).some((name) => matchesAny(globs, name));

/** Whether a recursive change of a folder would alter this file under it. */
export function reaches(use: FileUse, file: string, repo: Repo): boolean {
  if (!use.recursive || !changes(use) || !isWithin(file, use.path)) return false;
  if (use.source) return repo.kindOf(path.join(use.source, path.relative(use.path, file))) !== undefined;
  if (use.filtered && !use.names?.some((name) => wildcard(name)(path.basename(file)))) return false;
  return repo.kindOf(file) !== undefined;
}
