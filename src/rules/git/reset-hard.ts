import { inScratchTree } from "../../analysis/git/scratch.ts";
import { defineRule } from "../../core/rule.ts";

const MODES = ["--hard", "--soft", "--mixed", "--merge", "--keep"];

export const resetHard = defineRule({
  id: "git/reset-hard",
  summary: "A hard reset throws away uncommitted work.",
  instead:
    "Set the work aside with `git stash`, or move the branch with `git reset --keep`, which loses no changes.\n" +
    "If the user wants a hard reset, they can run it in their own terminal.",
  programs: ["git"],
  examples: {
    denies: ["git reset --hard", "git -C web reset HEAD~1 --hard"],
    passes: ["git reset --soft HEAD~1", "git reset --keep origin/main", 'git commit -m "explain reset --hard"'],
  },
  check(call) {
    if (call.subcommand !== "reset") return "pass";
    const mode = call.options.findLast(({ name }) => MODES.includes(name))?.name;
    if (mode !== "--hard" || inScratchTree(call.git)) return "pass";
    return { verdict: "deny", reason: "`git reset --hard` would throw away all uncommitted work" };
  },
});
