import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";
import { unique } from "../../lib/list.ts";
import { afterPrefix } from "../../lib/text.ts";

export const HEADS = "refs/heads/";

/** The branch that is checked out, or undefined on a detached HEAD. */
export function currentBranch(git: GitRepo, workspace: Workspace): string | undefined {
  if (workspace.branch !== undefined && git.top === workspace.realPath(workspace.root)) return workspace.branch;
  if (usesReftable(git, workspace)) return workspace.git(git, ["branch", "--show-current"])[0];
  return afterPrefix(`ref: ${HEADS}`, workspace.readText(path.join(git.gitDir, "HEAD")))?.trim();
}

/** The branch that a rebase in progress will return to. */
export function rebasedBranch({ gitDir }: GitRepo, workspace: Workspace): string | undefined {
  const read = (folder: string) => workspace.readText(path.join(gitDir, folder, "head-name"))?.trim();
  return afterPrefix(HEADS, read("rebase-merge") ?? read("rebase-apply"));
}

/** The branch that was checked out before this one, which `git switch -` returns to. */
export function formerBranch({ gitDir }: GitRepo, workspace: Workspace): string | undefined {
  const log = workspace.readText(path.join(gitDir, "logs", "HEAD")) ?? "";
  const start = log.lastIndexOf("\tcheckout: moving from ");
  return start < 0 ? undefined : /from (\S+)/.exec(log.slice(start))?.[1];
}

/** The remote's default branch, as last heard from it. */
export function defaultBranch(git: GitRepo, remote: string, workspace: Workspace): string | undefined {
  const prefix = `refs/remotes/${remote}/`;
  if (usesReftable(git, workspace))
    return afterPrefix(prefix, workspace.git(git, ["for-each-ref", "--format=%(symref)", `${prefix}HEAD`])[0]);
  return afterPrefix(`ref: ${prefix}`, workspace.readText(path.join(git.commonDir, prefix, "HEAD")))?.trim();
}

export function hasRef(git: GitRepo, name: string, workspace: Workspace): boolean {
  if (usesReftable(git, workspace)) return listRefs(git, "refs/", workspace).includes(name);
  if (name.includes("..")) return false;
  return (
    workspace.kindOf(path.join(git.commonDir, name)) === "file" || packedRefs(git, workspace).includes(` ${name}\n`)
  );
}

/** The full names of the refs under `prefix`, which ends in a slash. */
export function listRefs(git: GitRepo, prefix: string, workspace: Workspace): string[] {
  if (usesReftable(git, workspace)) return workspace.git(git, ["for-each-ref", "--format=%(refname)", prefix]);
  const loose = (folder: string): string[] =>
    workspace.list(path.join(git.commonDir, folder)).flatMap((name) => {
      if (workspace.kindOf(path.join(git.commonDir, folder, name)) === "folder") return loose(`${folder}${name}/`);
      return name.endsWith(".lock") ? [] : [folder + name];
    });
  const packed = packedRefs(git, workspace).match(/(?<= )refs\/.+/g) ?? [];
  return unique([...loose(prefix), ...packed.filter((name) => name.startsWith(prefix))]);
}

const packedRefs = ({ commonDir }: GitRepo, workspace: Workspace): string =>
  workspace.readText(path.join(commonDir, "packed-refs")) ?? "";

/** That format is binary, so git itself is asked. */
const usesReftable = ({ commonDir }: GitRepo, workspace: Workspace): boolean =>
  workspace.kindOf(path.join(commonDir, "reftable")) === "folder";

/** The names that the project's main line may have, likeliest first. */
export const trunkNames = (git: GitRepo, workspace: Workspace): string[] =>
  unique([defaultBranch(git, "origin", workspace) ?? [], "main", "master"].flat());
