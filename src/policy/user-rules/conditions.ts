import path from "node:path";
import { filesInCommit, filesOnBranch, isGitCall } from "../../analysis/git/changes.ts";
import { NO_BRANCH } from "../../analysis/git/line/state.ts";
import { namesOf } from "../../analysis/reach.ts";
import { type Call, parentsOf } from "../../core/call.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Conditions, FileSet } from "../../core/policy.ts";
import type { Context } from "../../core/rule.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import type { Workspace } from "../../core/workspace.ts";
import { matchesFile } from "../../lib/glob/file-glob.ts";
import { matchesAny } from "../../lib/glob/match.ts";
import { findGitRepo, isLinkedWorktree } from "../../workspace/git/locate.ts";
import { currentBranch } from "../../workspace/git/refs.ts";

/** What a condition is asked of: a command, a file or a folder. With none, it is the project's own checkout. */
export interface Subject {
  call?: Call;
  file?: string;
  folder?: string;
}

export const isInFileSet = ({ files, except }: FileSet, file: string, workspace: Workspace): boolean =>
  namesOf(file, workspace).some((name) => matchesFile(files, name) && !matchesFile(except, name));

export function repoOf({ call, file, folder }: Subject, workspace: Workspace): GitRepo | undefined {
  if (call?.remote) return undefined;
  return call && !file ? call.git.repo : findGitRepo(file ? path.dirname(file) : (folder ?? workspace.root), workspace);
}

function branchOf(subject: Subject, workspace: Workspace): string {
  const { call, file } = subject;
  if (call?.remote) return UNKNOWN;
  const repo = repoOf(subject, workspace);
  if (call && (!file || call.git.repo?.gitDir === repo?.gitDir)) return call.git.branch;
  return (repo && currentBranch(repo, workspace)) ?? NO_BRANCH;
}

/** The programs that run a command. A file is used through the program that touches it, too. */
const programsAround = ({ call, file }: Subject): string[] =>
  call ? [...(file ? [call] : []), ...parentsOf(call)].map(({ program }) => program) : [];

function changedFiles(subject: Subject, { workspace, history }: Context): string[] {
  if (history?.written) return history.written;
  const { call } = subject;
  if (call && isGitCall(call, "commit")) return filesInCommit(call);
  const repo = repoOf(subject, workspace);
  return repo ? filesOnBranch(repo, workspace, call) : [];
}

/** Whether all the conditions hold. With `suspect`, an unknown branch does. */
export function holds(
  { branches, worktree, via, changed }: Conditions,
  subject: Subject,
  context: Context,
  suspect = false,
): boolean {
  const { workspace } = context;
  if (via && !programsAround(subject).some((program) => matchesAny(via, program))) return false;
  if (branches) {
    const branch = branchOf(subject, workspace);
    if (!(isKnown(branch) ? branch !== NO_BRANCH && matchesAny(branches, branch) : suspect)) return false;
  }
  if (worktree) {
    const repo = repoOf(subject, workspace);
    if (worktree !== (workspace.worktree ?? (repo && (isLinkedWorktree(repo) ? "linked" : "main")))) return false;
  }
  return !changed || changedFiles(subject, context).some((file) => isInFileSet(changed, file, workspace));
}
