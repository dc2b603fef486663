import { type Restored, restoredBy } from "../../analysis/git/checkout.ts";
import { pathspecsOf, WHOLE_TREE } from "../../analysis/git/pathspec.ts";
import { inScratchTree } from "../../analysis/git/scratch.ts";
import type { GitState } from "../../core/git-state.ts";
import { defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { discardsAll } from "./discard-all.ts";
import { askUnlessSaved } from "./loss.ts";

export const discardChanges = defineRule({
  id: "git/discard-changes",
  summary: "Restoring or removing files discards their uncommitted changes, so Guard saves them first, or asks.",
  instead: "Set the changes aside with `git stash push -- <file>`, which can be undone.",
  programs: ["git"],
  examples: {
    asks: ['cd "$ELSEWHERE" && git checkout -- src/app.ts'],
    saves: ["git checkout -- src/app.ts", "git rm -rf src"],
    passes: ["git checkout -- README.md", "git restore --staged src/app.ts", "git checkout --ours src/app.ts"],
  },
  check(call) {
    if (!["checkout", "restore", "rm"].includes(call.subcommand ?? "")) return "pass";
    const state = call.git;
    const removes = call.subcommand === "rm";
    const target = removes ? removedByForce(state) : restoredBy(state);
    if (!target || call.has("--ours", "--theirs") || inScratchTree(state)) return "pass";
    if (!removes && discardsAll(state)) return "pass";
    // Where the files cannot be told, saving every change covers them.
    const pathspecs = target.pathspecs.every(isKnown) ? target.pathspecs : [WHOLE_TREE];
    return askUnlessSaved(state, `\`git ${call.subcommand}\` would discard uncommitted changes`, (git) => [
      { kind: "changes", git, cwd: call.cwd, pathspecs, source: target.source, removes },
    ]);
  },
});

function removedByForce({ call, workspace }: GitState): Restored | undefined {
  const pathspecs = call.has("--force") && !call.has("--cached", "--dry-run") ? pathspecsOf(call, workspace) : [];
  return pathspecs.length > 0 ? { pathspecs: [...pathspecs] } : undefined;
}
