import { actor, pathInWords } from "../../analysis/wording.ts";
import { defineRule } from "../../core/rule.ts";
import { targetOf } from "./target.ts";

export const insideGit = defineRule({
  id: "files/inside-git",
  summary: "A recursive deletion inside .git can break the repository.",
  instead: "Use git's own command for it, such as `git rebase --abort` or `git worktree prune`.",
  examples: {
    asks: ["rm -rf .git/objects", "find .git -name '*.pack' -delete"],
    passes: ["rm -rf .git/index.lock", "rm -rf .github/old"],
  },
  checkFile: (use, { workspace }, call) =>
    targetOf(use, workspace) === "in git folder" && (use.filtered || !use.path.endsWith(".lock"))
      ? {
          verdict: "ask",
          reason: `${actor(call)} would recursively delete ${pathInWords(use.path, workspace)}, part of the repository`,
        }
      : "pass",
});
