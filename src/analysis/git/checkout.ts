import type { Call } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import { isKnown } from "../../core/unknown.ts";
import { HEADS } from "../../workspace/git/refs.ts";
import { isWithin, resolveIn } from "../../workspace/paths.ts";
import { pathspecsOf, WHOLE_TREE } from "./pathspec.ts";

export interface Restored {
  pathspecs: string[];
  /** The commit that the files come from, when they do not come from the index. */
  source?: string;
}

export const newBranchOf = (call: Call): string | undefined =>
  call.values("-b", "-B", "--create", "--force-create", "--orphan").at(-1);

/** The files in the work tree that `git checkout` or `git restore` overwrites. Undefined for a switch of branch. */
export function restoredBy(state: GitState): Restored | undefined {
  const { call, workspace } = state;
  const restores = call.subcommand === "restore" && (call.has("--worktree") || !call.has("--staged"));
  if (!restores && (call.subcommand !== "checkout" || newBranchOf(call) !== undefined)) return undefined;

  const sourceWords = restores ? 0 : (call.dashes ?? (startsWithPath(state) ? 0 : 1));
  const named = pathspecsOf(call, workspace, call.operands.slice(sourceWords));
  const pathspecs = named.length === 0 && call.has("--patch") ? [WHOLE_TREE] : [...named];
  const source = sourceWords > 0 ? call.operands[0] : call.values("--source").at(-1);
  return pathspecs.length > 0
    ? { pathspecs, source: source ?? (call.has("--staged") ? "HEAD" : undefined) }
    : undefined;
}

/** Without `--`, git takes the first word as a commit if it can. */
function startsWithPath(state: GitState): boolean {
  const { call, repo, workspace } = state;
  const [word] = call.operands;
  if (!word || call.has("--detach", "--track")) return false;
  if (!isKnown(word))
    return [...call.inputs, ...(call.parent?.inputs ?? [])].some(listsFiles) || /\.[a-z]+$/.test(word);
  if (/^\.|^:|^\/|[*?[]/.test(word)) return true;
  if (/^(-|@|HEAD|\w+_HEAD|[\da-f]{7,})$|[~^]|@\{/.test(word)) return false;
  if ([HEADS, "refs/tags/", "refs/remotes/", "refs/remotes/origin/"].some((place) => state.hasRef(place + word))) {
    return false;
  }
  if (workspace.kindOf(resolveIn(call.cwd, word))) return true;
  if (state.remoteBranch(word) || /^(main|master)$/.test(word)) return false;
  // What is left is a branch yet to be fetched, or a file that was deleted.
  const deleted =
    repo && workspace.kindOf(repo.gitDir) && workspace.kindOf(call.cwd)
      ? workspace.git(repo, ["ls-files", "-z", "--deleted"], call.cwd)
      : [];
  return deleted.some((file) => isWithin(resolveIn(call.cwd, file), resolveIn(call.cwd, word)));
}

const listsFiles = ({ program, subcommand = "" }: Call): boolean =>
  program === "git" ? ["diff", "ls-files", "status", "grep"].includes(subcommand) : ["find", "ls"].includes(program);
