import { inScratchRepo } from "../../analysis/git/scratch.ts";
import { stashAction, stashedWork } from "../../analysis/git/stash.ts";
import { defineRule } from "../../core/rule.ts";
import { askUnlessSaved } from "./loss.ts";

export const dropStash = defineRule({
  id: "git/drop-stash",
  summary: "Dropping a stash discards the work in it, so Guard saves it first, or asks.",
  instead: "Leave the stash where it is, or take its changes back with `git stash pop`.",
  programs: ["git"],
  examples: {
    asks: ['git -C "$ELSEWHERE" stash clear'],
    saves: ["git stash && git stash drop"],
    passes: ["git stash pop", "git stash list"],
  },
  check(call) {
    if (call.subcommand !== "stash" || !["drop", "clear"].includes(stashAction(call))) return "pass";
    const state = call.git;
    if (inScratchRepo(state)) return "pass";
    const reason = `\`git stash ${stashAction(call)}\` would discard stashed work`;
    return askUnlessSaved(state, reason, (git) => stashedWork(call, state, git));
  },
});
