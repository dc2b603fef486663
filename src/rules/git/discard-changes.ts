import { restoredBy } from "../../analysis/git/checkout.ts";
import { pathspecsOf } from "../../analysis/git/pathspec.ts";
import { inScratchTree } from "../../analysis/git/scratch.ts";
import { changesAtStake } from "../../analysis/loss/in-git.lazy.ts";
import type { GitState } from "../../core/git-state.ts";
import { defineRule } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";
import { discardsAll } from "./discard-all.ts";
import { judgeLoss } from "./loss.ts";

const DISCARDING = ["checkout", "restore", "rm", "submodule"];

export const discardChanges = defineRule({
  id: "git/discard-changes",
  summary: "Restoring or removing files discards their uncommitted changes, so Guard saves them first, or asks.",
  instead: "Set the changes aside with `git stash push -- <file>`, which can be undone.",
  programs: ["git"],
  examples: {
    asks: ['cd "$ELSEWHERE" && git checkout -- src/app.ts'],
    saves: ["git checkout -- src/app.ts", "git rm -rf src", "git checkout --ours src/app.ts"],
    passes: ["git checkout -- README.md", "git restore --staged src/app.ts", "git merge main"],
  },
  check(call, context) {
    const pathspecs = DISCARDING.includes(call.subcommand ?? "") ? discardedBy(call.git) : undefined;
    if (!pathspecs || inScratchTree(call.git)) return "pass";
    // Resolving a conflict and updating submodules are too routine to ask about where the repository is unknown.
    if (!call.git.repo && (call.subcommand === "submodule" || call.has("--ours", "--theirs"))) return "pass";
    const args = ["--untracked-files=no", "--", ...(pathspecs.every(isKnown) ? pathspecs : [])];
    return judgeLoss(call.git, `\`git ${call.subcommand}\` would discard uncommitted changes`, (git) => [
      changesAtStake(git, call.cwd, args, context),
    ]);
  },
});

/** The pathspecs of the files whose changes a call discards. None means any. */
function discardedBy(state: GitState): readonly string[] | undefined {
  const { call, workspace } = state;
  if (call.subcommand === "submodule") return call.has("-f", "--force") ? [] : undefined;
  if (call.subcommand !== "rm") return discardsAll(state) ? undefined : restoredBy(state)?.pathspecs;
  const pathspecs = call.has("--force") && !call.has("--cached", "--dry-run") ? pathspecsOf(call, workspace) : [];
  return pathspecs.length > 0 ? pathspecs : undefined;
}
