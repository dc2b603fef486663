import { findPhrase } from "../../analysis/phrase.ts";
import { defineRule } from "../../core/rule.ts";
import { writesTo } from "./api.lazy.ts";

export const deleteRelease = defineRule({
  id: "github/delete-release",
  summary: "A deleted release takes its files with it, and breaks the links to them.",
  instead: "Correct it with `gh release edit`, publish a newer one, or let the user approve the deletion.",
  programs: ["gh"],
  remote: true,
  examples: {
    asks: ["gh release delete v1.2.0 --yes", "gh api -X DELETE repos/acme/shop/releases/42"],
    passes: ["gh release create v1.2.1", "gh release edit v1.2.0 --draft"],
  },
  check(call) {
    const deletes =
      call.subcommand === "api" ? writesTo(call, /^DELETE repo\/releases\/[^/]+$/) : findPhrase(call, "release delete");
    return deletes ? "ask" : "pass";
  },
});
