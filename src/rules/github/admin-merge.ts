import { findPhrase } from "../../analysis/phrase.ts";

import { defineRule } from "../../core/rule.ts";

export const adminMerge = defineRule({
  id: "github/admin-merge",
  summary: "A merge with `--admin` skips the reviews and checks that the branch requires.",
  instead: "Merge without `--admin`, or with `--auto` to wait for the checks. If it is blocked, tell the user why.",
  programs: ["gh"],
  remote: true,
  examples: {
    asks: ["gh pr merge 7 --admin --squash"],
    passes: ["gh pr merge 7 --squash --delete-branch", "gh pr merge 7 --auto"],
  },
  check: (call) => (findPhrase(call, "pr merge --admin") ? "ask" : "pass"),
});
