import { inScratchTree } from "../../analysis/git/scratch.ts";
import { defineRule } from "../../core/rule.ts";
import { isTrue } from "../../workspace/git/config-syntax.ts";

export const clean = defineRule({
  id: "git/clean",
  summary: "A forced clean deletes untracked files, which git cannot bring back.",
  instead: "List them with `git clean -n`, then remove your own by name, or set all aside with `git stash -u`.",
  programs: ["git"],
  examples: {
    denies: ["git clean -fd", "git clean --force -x build", "git -c clean.requireForce=false clean -d"],
    passes: ["git clean -n", "git clean -fd --dry-run"],
  },
  check(call) {
    if (call.subcommand !== "clean" || call.has("--dry-run")) return "pass";
    const state = call.git;
    const needsForce = call.has("--interactive") || isTrue(state.config("clean.requireForce") ?? "true");
    if ((needsForce && !call.has("--force")) || inScratchTree(state)) return "pass";
    return { verdict: "deny", reason: "`git clean` would delete untracked files, which git cannot bring back" };
  },
});
