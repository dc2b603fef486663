import { findPhrase } from "../../analysis/phrase.ts";
import { defineRule } from "../../core/rule.ts";
import { writesTo } from "./api.lazy.ts";

export const gist = defineRule({
  id: "github/gist",
  summary: "Anyone with the link can read a gist, even a secret one.",
  instead: "Keep the text in a local file, or show the user what it holds and let them approve it.",
  programs: ["gh"],
  remote: true,
  overlaps: ["secrets/read"],
  examples: {
    asks: ["gh gist create notes.txt", "git diff | gh gist create --public -"],
    passes: ["gh gist list", "gh gist view 1a2b3c"],
  },
  check(call) {
    const creates = call.subcommand === "api" ? writesTo(call, /^POST gists$/) : findPhrase(call, "gist create|new");
    return creates ? "ask" : "pass";
  },
});
