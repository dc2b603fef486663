import { inScratchRepo } from "../../analysis/git/scratch.ts";
import { changesAtStake, commitsAtStake } from "../../analysis/loss/in-git.lazy.ts";
import { type Call, callsBefore } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";
import { hasRef } from "../../workspace/git/refs.ts";
import { judgeLoss } from "./loss.ts";

const actionOf = (call: Call): string => (call.dashes === 0 ? undefined : call.operands[0]) ?? "push";

export const dropStash = defineRule({
  id: "git/drop-stash",
  summary: "Dropping a stash discards the work in it, so Guard saves it first, or asks.",
  instead: "Leave the stash where it is, or take its changes back with `git stash pop`.",
  programs: ["git"],
  examples: {
    asks: ['git -C "$ELSEWHERE" stash clear', "git stash --all && git stash drop"],
    saves: ["git stash && git stash drop"],
    passes: ["git stash pop", "git stash list"],
  },
  check(call, context) {
    if (call.subcommand !== "stash" || !["drop", "clear"].includes(actionOf(call))) return "pass";
    if (inScratchRepo(call.git)) return "pass";
    const { workspace } = context;
    const earlier = callsBefore(call).filter((each) => each.program === "git" && each.subcommand === "stash");
    return judgeLoss(call.git, `\`git stash ${actionOf(call)}\` would discard stashed work`, (git) => {
      const all = hasRef(git, "refs/stash", workspace)
        ? workspace.git(git, ["rev-list", "-g", "refs/stash", "--"])
        : [];
      const position = /^(?:stash@\{)?(\d+)\}?$/.exec(call.operands[1] ?? "0")?.[1];
      const isOne = actionOf(call) === "drop" && position !== undefined && earlier.length === 0;
      const entries = isOne ? all.slice(Number(position), Number(position) + 1) : all;
      // What the line stashes first is still in the work tree.
      const pushes = earlier.filter((each) => ["push", "save"].includes(actionOf(each)));
      const reach = pushes.some((each) => each.has("--all"))
        ? ["--untracked-files=all", "--ignored=matching"]
        : [`--untracked-files=${pushes.some((each) => each.has("--include-untracked")) ? "all" : "no"}`];
      return [
        ...(entries.length > 0
          ? [commitsAtStake(git, [...entries, "--not", ...entries.map((id) => `${id}^`)], context)]
          : []),
        ...(pushes.length > 0 ? [changesAtStake(git, git.top, reach, context)] : []),
      ];
    });
  },
});
