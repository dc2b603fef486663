import { findPhrase } from "../../analysis/phrase.ts";
import { defineRule } from "../../core/rule.ts";
import { writesTo } from "./api.lazy.ts";

export const settings = defineRule({
  id: "github/settings",
  summary: "Branch protection, rulesets and secrets guard the repository for everyone who works in it.",
  instead: "Tell the user what should change and why, and let them approve it or do it themselves.",
  programs: ["gh"],
  remote: true,
  examples: {
    asks: [
      "gh secret set NPM_TOKEN",
      "gh api -X DELETE repos/acme/shop/branches/main/protection",
      "gh api -X PUT repos/acme/shop/rulesets/42 -f enforcement=disabled",
    ],
    passes: ["gh secret list", "gh ruleset list", "gh api repos/acme/shop/branches/main/protection"],
  },
  check(call) {
    const routes =
      /^\S+ (?:repo|orgs\/[^/]+|user)\/(?:branches\/.+\/protection|rulesets|(?:actions|dependabot|codespaces|environments\/[^/]+)\/secrets)(?:\/|$)/;
    const mutations = /\b(?:create|update|delete)(?:BranchProtectionRule|RepositoryRuleset)\s*\(/;
    const changes =
      call.subcommand === "api"
        ? writesTo(call, routes, mutations)
        : findPhrase(call, "secret set|delete|remove") && !call.has("--no-store");
    return changes ? "ask" : "pass";
  },
});
