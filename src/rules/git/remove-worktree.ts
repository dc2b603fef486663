import { isScratchFolder } from "../../analysis/git/scratch.ts";
import { defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { linkedWorktrees } from "../../workspace/git/locate.ts";
import { resolveIn } from "../../workspace/paths.ts";

const REASON = "`git worktree remove --force` would discard uncommitted work";

export const removeWorktree = defineRule({
  id: "git/remove-worktree",
  summary: "Removing a worktree by force discards the work in it, so Guard saves it first, or asks.",
  instead: "Commit or stash its changes, then remove it without --force.",
  programs: ["git"],
  examples: {
    asks: ['git worktree remove --force "$TREE"'],
    passes: ["git worktree remove ../topic", "git worktree remove --force /tmp/review"],
  },
  check(call, { workspace }) {
    const [action, name] = call.operands;
    if (call.subcommand !== "worktree" || action !== "remove" || !call.has("--force") || !name) return "pass";
    const { repo: git } = call.git;
    // Git also takes the end of a worktree's path.
    const bySuffix = git && linkedWorktrees(git, workspace).filter((top) => top.endsWith(`/${name}`));
    const path = (bySuffix?.length === 1 ? bySuffix[0] : undefined) ?? resolveIn(call.cwd, name);
    if (isScratchFolder(path, workspace)) return "pass";
    if (!isKnown(path)) return { verdict: "ask", reason: `${REASON}, in a folder that Guard cannot work out` };
    return { verdict: "ask", reason: REASON, loss: { kind: "worktree", path } };
  },
});
