import { deletesBranches, firstName } from "../../analysis/git/line/branches.ts";
import { WHOLE_TREE } from "../../analysis/git/pathspec.ts";
import { inScratchRepo } from "../../analysis/git/scratch.ts";
import type { Loss } from "../../core/loss.ts";
import { defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { askUnlessSaved } from "./loss.ts";

export const deleteBranch = defineRule({
  id: "git/delete-branch",
  summary: "Deleting a branch by force discards its unmerged commits, so Guard saves them first, or asks.",
  instead: "Use `git branch -d`, which deletes a branch only once it is merged.",
  programs: ["git"],
  examples: {
    asks: ['git -C "$ELSEWHERE" branch -D topic'],
    passes: ["git branch -d topic", "git switch main && git branch -D feature"],
  },
  check(call) {
    if (call.subcommand !== "branch" || !deletesBranches(call) || !call.has("-D", "--force")) return "pass";
    const state = call.git;
    if (inScratchRepo(state)) return "pass";
    const plain = call.operands.every((name) => isKnown(name) && !name.startsWith("@"));
    const names = plain ? call.operands.map((name) => firstName(state, name)) : undefined;
    return askUnlessSaved(state, "`git branch -D` would discard commits that exist nowhere else", (git) => {
      const losses: Loss[] = [{ kind: "branches", git, names, gone: state.all("deletedBranch", state.shared()) }];
      // A commit made earlier on the line holds what is now in the work tree.
      if (state.last("commit", state.shared())) {
        losses.push({ kind: "changes", git, cwd: git.top, pathspecs: [WHOLE_TREE], reach: "untracked" });
      }
      return losses;
    });
  },
});
