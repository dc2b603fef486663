import path from "node:path";
import type { GitRepo } from "../../model/git-repo.ts";
import type { Repo } from "../../model/repo.ts";
import { queryGit } from "./query.ts";

export const HEADS = "refs/heads/";

/** `text` without `prefix`, or undefined when it does not start so. */
export const after = (prefix: string, text: string | undefined): string | undefined =>
  text?.startsWith(prefix) ? text.slice(prefix.length) : undefined;

/** The branch that is checked out, or undefined on a detached HEAD. */
export function currentBranch(git: GitRepo, repo: Repo): string | undefined {
  if (repo.branch !== undefined && git.top === repo.realPath(repo.root)) return repo.branch;
  return after(HEADS, symbolicRef(git, git.gitDir, "HEAD", repo));
}

/** The branch that a rebase in progress will return to. */
export function rebasedBranch({ gitDir }: GitRepo, repo: Repo): string | undefined {
  const read = (folder: string) => repo.readText(path.join(gitDir, folder, "head-name"))?.trim();
  return after(HEADS, read("rebase-merge") ?? read("rebase-apply"));
}

/** The branch that was checked out before this one, which `git switch -` returns to. */
export function formerBranch({ gitDir }: GitRepo, repo: Repo): string | undefined {
  const log = repo.readText(path.join(gitDir, "logs", "HEAD")) ?? "";
  const start = log.lastIndexOf("\tcheckout: moving from ");
  return start < 0 ? undefined : /from (\S+)/.exec(log.slice(start))?.[1];
}

/** The remote's default branch, as last heard from it. */
export function defaultBranch(git: GitRepo, remote: string, repo: Repo): string | undefined {
  const prefix = `refs/remotes/${remote}/`;
  return after(prefix, symbolicRef(git, git.commonDir, `${prefix}HEAD`, repo));
}

export function hasRef(git: GitRepo, name: string, repo: Repo): boolean {
  if (usesReftable(git, repo)) return listRefs(git, "refs/", repo).includes(name);
  if (name.includes("..")) return false;
  return repo.kindOf(path.join(git.commonDir, name)) === "file" || packedRefs(git, repo).includes(` ${name}\n`);
}

/** The full names of the refs under `prefix`, which ends in a slash. */
export function listRefs(git: GitRepo, prefix: string, repo: Repo): string[] {
  if (usesReftable(git, repo)) return queryGit(git, ["for-each-ref", "--format=%(refname)", prefix], repo) ?? [];
  const loose = (folder: string): string[] =>
    repo.list(path.join(git.commonDir, folder)).flatMap((name) => {
      if (repo.kindOf(path.join(git.commonDir, folder, name)) === "folder") return loose(`${folder}${name}/`);
      return name.endsWith(".lock") ? [] : [folder + name];
    });
  const packed = packedRefs(git, repo).match(/(?<= )refs\/.+/g) ?? [];
  return [...new Set([...loose(prefix), ...packed.filter((name) => name.startsWith(prefix))])];
}

function symbolicRef(git: GitRepo, folder: string, name: string, repo: Repo): string | undefined {
  if (usesReftable(git, repo)) return queryGit(git, ["symbolic-ref", "--quiet", name], repo)?.[0];
  return after("ref: ", repo.readText(path.join(folder, name)))?.trim();
}

const packedRefs = ({ commonDir }: GitRepo, repo: Repo): string =>
  repo.readText(path.join(commonDir, "packed-refs")) ?? "";

/** That format is binary, so git itself is asked. */
const usesReftable = ({ commonDir }: GitRepo, repo: Repo): boolean =>
  repo.kindOf(path.join(commonDir, "reftable")) === "folder";
