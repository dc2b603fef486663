import { restoredBy } from "../../analysis/git/checkout.ts";
import { coversWholeTree } from "../../analysis/git/pathspec.ts";
import { inScratchTree } from "../../analysis/git/scratch.ts";
import type { GitState } from "../../core/git-state.ts";
import { defineRule } from "../../core/rule.ts";

export const discardAll = defineRule({
  id: "git/discard-all",
  summary: "Checking out the whole tree, or switching by force, throws away every uncommitted change.",
  instead: "Name the files to restore (git restore <file>), or set everything aside with `git stash`.",
  programs: ["git"],
  examples: {
    denies: ["git checkout -- .", "git restore :/", "git checkout -f main", "git switch --discard-changes main"],
    passes: ["git restore --staged .", "git checkout main", "git checkout --theirs ."],
  },
  check(call) {
    if (!["checkout", "restore", "switch"].includes(call.subcommand ?? "")) return "pass";
    const state = call.git;
    if (!discardsAll(state) || inScratchTree(state)) return "pass";
    return { verdict: "deny", reason: `\`git ${call.subcommand}\` would throw away every uncommitted change` };
  },
});

export function discardsAll(state: GitState): boolean {
  const { call } = state;
  if (call.has("--ours", "--theirs", "--patch")) return false;
  const restored = restoredBy(state);
  return restored ? coversWholeTree(restored.pathspecs, state) : call.has("--force", "--discard-changes");
}
