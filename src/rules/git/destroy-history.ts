import { callConfig } from "../../analysis/git/line/state.ts";
import { inScratchRepo } from "../../analysis/git/scratch.ts";
import type { Call } from "../../core/call.ts";
import { defineRule } from "../../core/rule.ts";

export const destroyHistory = defineRule({
  id: "git/destroy-history",
  summary: "Expiring the reflog, pruning at once or filtering history destroys the means of recovery.",
  instead: "Plain `git gc` is safe. Filter history in a fresh clone in a temp folder, or leave it to the user.",
  programs: ["git", "git-filter-repo"],
  examples: {
    asks: [
      "git reflog expire --expire=now --all",
      "git reflog drop --all",
      "git gc --prune=now",
      "git filter-repo --path secrets --invert-paths",
    ],
    passes: ["git reflog", "git gc", "git reflog expire --dry-run --all", "git filter-repo --analyze"],
  },
  check(call) {
    const command = destructiveCommand(call);
    if (!command || inScratchRepo(call.git)) return "pass";
    return { verdict: "ask", reason: `\`git ${command}\` would destroy the means of getting old commits back` };
  },
});

function destructiveCommand(call: Call): string | undefined {
  const subcommand = call.program === "git" ? call.subcommand : "filter-repo";
  if (call.has("--dry-run", "--analyze", "--version")) return undefined;
  if (subcommand === "filter-branch" || subcommand === "filter-repo") return subcommand;
  if (subcommand === "reflog")
    return /^(?:expire|drop)$/.test(call.operands[0] ?? "") ? `reflog ${call.operands[0]}` : undefined;
  if (subcommand !== "gc") return undefined;
  const age = call.values("--prune").at(-1) ?? callConfig(call).findLast(([key]) => key === "gc.pruneexpire")?.[1];
  return /^(now|all|0\b.*)$/.test(age ?? "") ? `gc --prune=${age}` : undefined;
}
