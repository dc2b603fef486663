import { deletesBranches } from "../../analysis/git/line/branches.ts";
import { inScratchRepo } from "../../analysis/git/scratch.ts";
import { commitsAtStake } from "../../analysis/loss/in-git.lazy.ts";
import { defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { HEADS } from "../../workspace/git/refs.ts";
import { judgeLoss } from "./loss.ts";

export const deleteBranch = defineRule({
  id: "git/delete-branch",
  summary: "Deleting a branch by force discards its unmerged commits, so Guard saves them first, or asks.",
  instead: "Use `git branch -d`, which deletes a branch only once it is merged.",
  programs: ["git"],
  examples: {
    asks: ['git -C "$ELSEWHERE" branch -D topic'],
    passes: ["git branch -d topic", "git switch main && git branch -D feature"],
  },
  check(call, context) {
    if (call.subcommand !== "branch" || !deletesBranches(call) || !call.has("-D", "--force")) return "pass";
    if (inScratchRepo(call.git)) return "pass";
    const names = call.operands;
    const isPlain = names.every((name) => isKnown(name) && !name.startsWith("@"));
    if (isPlain && call.git.repo && !names.some((name) => call.git.hasRef(HEADS + name))) return "pass";
    // A remote's branch of the same name is no keeper: it is often deleted next.
    const range = isPlain
      ? [
          ...names.map((name) => HEADS + name),
          "--not",
          ...names.map((name) => `--exclude=${name}`),
          "--branches",
          ...names.map((name) => `--exclude=*/${name}`),
        ]
      : ["--branches", "--not", "HEAD"];
    return judgeLoss(call.git, "`git branch -D` would discard commits that exist nowhere else", (git) => [
      commitsAtStake(git, [...range, "--remotes", "--tags"], context),
    ]);
  },
});
