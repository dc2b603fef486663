import path from "node:path";
import { type Call, callsBefore } from "../../core/call.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import { isKnown } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { unique } from "../../lib/list.ts";
import { HEADS, hasRef, trunkNames } from "../../workspace/git/refs.ts";
import { changes } from "../reach.ts";
import { fileChanges, predictAdd, unstagingsOf } from "./add.ts";
import { pathspecsOf } from "./pathspec.ts";

// Which files a commit or a branch changes. Paths are absolute.

const NAMES = ["-z", "--name-only", "--no-renames", "--no-relative"];

export const isGitCall = (call: Call, ...subcommands: string[]): boolean =>
  call.program === "git" && !call.remote && subcommands.includes(call.subcommand ?? "") && !call.has("--dry-run");

/** The files that a `git commit` would add, change or delete, with those that its line stages first. */
export function filesInCommit(call: Call): string[] {
  const state = call.git;
  const { repo, workspace } = state;
  if (!repo) return [];
  const exists = workspace.kindOf(repo.gitDir) && workspace.kindOf(call.cwd);
  const differing = (cwd: string, ...args: string[]): string[] =>
    exists ? workspace.git(repo, ["diff", ...NAMES, ...args], cwd).map((file) => path.join(repo.top, file)) : [];
  const stagedBy = (add: Call): string[] => {
    const named = pathspecsOf(add, workspace).filter(isKnown);
    const takesAny = workspace.kindOf(add.cwd) && (named.length > 0 || add.has("--all", "--update"));
    const deleted = takesAny ? differing(add.cwd, "--diff-filter=D", "--", ...named) : [];
    return [...(predictAdd(add.git, () => true) ?? []), ...deleted];
  };

  const pathspecs = pathspecsOf(call, workspace).filter(isKnown);
  const only = call.has("--include") ? [] : pathspecs;
  const adds = only.length > 0 ? [] : callsBefore(call).filter((each) => isGitCall(each, "add", "stage"));
  const amended = call.has("--amend") ? (workspace.tryGit(repo, ["show", "--format=", ...NAMES]) ?? []) : [];
  return unique([
    ...differing(call.cwd, "--cached", "--", ...only).filter((file) => unstagingsOf(file, state).length === 0),
    ...(call.has("--all") || pathspecs.length > 0 ? differing(call.cwd, "--", ...pathspecs) : []),
    ...(call.has("--all") ? [...fileChanges(state).written].filter((file) => workspace.kindOf(file)) : []),
    ...adds.filter((add) => add.git.tree === state.tree).flatMap(stagedBy),
    ...amended.map((file) => path.join(repo.top, file)),
  ]);
}

/** The files that differ from where the branch left the default one, committed or not. */
export function filesOnBranch(repo: GitRepo, workspace: Workspace, call?: Call): string[] {
  const written = (call ? callsBefore(call) : []).flatMap(({ files }) => files.filter(changes));
  if (!workspace.kindOf(repo.gitDir)) return written.map((use) => use.path);
  const names = trunkNames(repo, workspace);
  const trunk = ["refs/remotes/origin/", HEADS]
    .flatMap((prefix) => names.map((name) => prefix + name))
    .find((ref) => hasRef(repo, ref, workspace));
  const base = workspace.tryGit(repo, ["merge-base", trunk ?? "HEAD", "HEAD"])?.[0];
  const files = [
    ...workspace.git(repo, ["diff", ...NAMES, base ?? "--cached", "--"]),
    ...workspace.git(repo, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ];
  return [...files.map((file) => path.join(repo.top, file)), ...written.map((use) => use.path)];
}
