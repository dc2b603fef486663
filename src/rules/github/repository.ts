import { findPhrase } from "../../analysis/phrase.ts";
import { defineRule } from "../../core/rule.ts";
import { apiWriteOf, writesTo } from "./api.lazy.ts";

export const repository = defineRule({
  id: "github/repository",
  summary: "Deleting, archiving or transferring a repository, or changing who can see it, is its owner's decision.",
  instead: "Tell the user which repository it is, and let them approve it or do it themselves.",
  programs: ["gh"],
  remote: true,
  examples: {
    asks: [
      "gh repo delete acme/shop --yes",
      "gh repo archive",
      "gh repo edit --visibility public",
      "gh api -X PATCH repos/acme/shop -F private=false",
    ],
    passes: ["gh repo edit --description Shop", "gh repo create shop --private", "gh repo list --visibility public"],
  },
  check(call) {
    if (call.subcommand !== "api")
      return findPhrase(call, "repo delete|archive, repo edit --visibility") ? "ask" : "pass";
    const write = apiWriteOf(call);
    const changesAccess =
      /^(?:PATCH|POST) repo$/.test(write?.route ?? "") &&
      (write?.fields.has("private") || write?.fields.has("visibility") || write?.field("archived") === "true");
    return changesAccess || writesTo(call, /^DELETE repo$|^POST repo\/transfer$/, /\barchiveRepository\s*\(/)
      ? "ask"
      : "pass";
  },
});
