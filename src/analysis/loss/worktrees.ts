import type { ToolUse } from "../../core/action.ts";
import type { Call, FileUse } from "../../core/call.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isObject } from "../../lib/table.ts";
import { findGitRepo, gitRepoAt, isLinkedWorktree, linkedWorktrees } from "../../workspace/git/locate.ts";
import { resolveIn } from "../../workspace/paths.ts";

/** The folder that `git worktree remove` names. It may hold `UNKNOWN` parts. */
export function removedByGit(call: Call): string | undefined {
  const [action, name] = call.operands;
  if (call.program !== "git" || call.subcommand !== "worktree" || action !== "remove" || !name) return undefined;
  const { repo, workspace } = call.git;
  // Git also takes the end of a worktree's path.
  const bySuffix = repo && linkedWorktrees(repo, workspace).filter((top) => top.endsWith(`/${name}`));
  return (bySuffix?.length === 1 ? bySuffix[0] : undefined) ?? resolveIn(call.cwd, name);
}

/** The folder that Claude Code's `ExitWorktree` removes: the one that the agent is in. */
export function removedByTool({ server, name, input, cwd }: ToolUse, workspace: Workspace): string | undefined {
  if (server || name !== "ExitWorktree" || (isObject(input) && input.action === "keep")) return undefined;
  return findGitRepo(cwd ?? workspace.root, workspace)?.top;
}

/** What removing a folder as a worktree does. Git refuses any folder that is not a linked worktree. */
export function removalOf(folder: string, workspace: Workspace): FileUse | undefined {
  const git = gitRepoAt(workspace.realPath(folder), workspace);
  return git && isLinkedWorktree(git) ? { access: "delete", path: git.top, recursive: true } : undefined;
}
