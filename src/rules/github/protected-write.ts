import { findPhrase } from "../../analysis/phrase.ts";
import { defineRule } from "../../core/rule.ts";
import { UNKNOWN } from "../../core/unknown.ts";
import { protectedOn } from "../git/protected.ts";
import { apiWriteOf, branchWrittenBy, DEFAULT_BRANCH } from "./api.lazy.ts";

export const protectedWrite = defineRule({
  id: "github/protected-write",
  summary: "A write through GitHub's API must not change a protected branch.",
  instead: "Write to a branch of your own, and open a pull request.",
  tightenedBy: "protectedBranches",
  programs: ["gh"],
  remote: true,
  examples: {
    denies: [
      "gh api -X PUT repos/acme/shop/contents/README.md -f message=Fix -f content=aGk=",
      "gh api -X PATCH repos/acme/shop/git/refs/heads/main -f sha=1a2b3c",
      "gh api repos/acme/shop/merges -f base=main -f head=fix",
    ],
    asks: ['gh api -X PATCH "repos/acme/shop/git/refs/heads/$BRANCH" -f sha=1a2b3c'],
    passes: [
      "gh api repos/acme/shop/contents/README.md",
      "gh api -X PUT repos/acme/shop/contents/README.md -f branch=fix -f message=Fix -f content=aGk=",
      "gh api -X PUT repos/acme/shop/pulls/7/merge",
    ],
  },
  check(call, context) {
    const write = call.subcommand === "api" ? apiWriteOf(call) : undefined;
    // With no repository named, `gh repo sync` changes only the local one.
    const resets = findPhrase(call, "repo sync * --force") && (call.values("--branch")[0] ?? DEFAULT_BRANCH);
    const branch = write ? branchWrittenBy(write) : resets;
    if (branch === undefined) return "pass";
    if (branch.startsWith(UNKNOWN))
      return { verdict: "ask", reason: "`gh` would write to a branch that cannot be worked out" };
    const isDefault = branch === DEFAULT_BRANCH;
    const guarded = protectedOn("origin", call.remote ? undefined : call.git.repo, context);
    if (!(isDefault ? context.policy.protectsDefaultBranch : guarded.includes(branch))) return "pass";
    return {
      verdict: "deny",
      reason: `\`gh\` would change ${isDefault ? "the default branch" : branch}, which is protected`,
    };
  },
});
