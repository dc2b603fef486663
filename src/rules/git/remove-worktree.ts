import { isScratchFolder } from "../../analysis/git/scratch.ts";
import { askUnlessSaved } from "../../analysis/loss/outcome.ts";
import { stakeOf } from "../../analysis/loss/stake.lazy.ts";
import { removalOf, removedByGit, removedByTool } from "../../analysis/loss/worktrees.ts";
import { type Context, defineRule, type Outcome } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";

const REASON = "Removing the worktree would discard the work in it";

function judgeRemoval(folder: string, context: Context): Outcome {
  const use = removalOf(folder, context.workspace);
  return use ? askUnlessSaved(REASON, use.path, stakeOf(use, context)) : "pass";
}

export const removeWorktree = defineRule({
  id: "git/remove-worktree",
  summary: "Removing a worktree discards the work in it, ignored files too, so Guard saves it first, or asks.",
  instead: "Commit its changes, and move out any ignored file that matters. Then remove it.",
  programs: ["git"],
  examples: {
    asks: ['git worktree remove --force "$TREE"'],
    passes: ['git worktree remove "$TREE"', "git worktree remove --force /tmp/review"],
  },
  check(call, context) {
    const path = removedByGit(call);
    if (path === undefined || isScratchFolder(path, context.workspace)) return "pass";
    if (isKnown(path)) return judgeRemoval(path, context);
    return call.has("--force")
      ? { verdict: "ask", reason: `${REASON}, in a folder that Guard cannot work out` }
      : "pass";
  },
  checkTool(tool, context) {
    const folder = removedByTool(tool, context.workspace);
    return folder ? judgeRemoval(folder, context) : "pass";
  },
});
