import path from "node:path";
import { changes } from "../../analysis/reach.ts";
import { defineRule } from "../../core/rule.ts";

export const claspignore = defineRule({
  id: "apps-script/claspignore",
  summary: ".claspignore decides which files `clasp push` uploads.",
  instead: "Tell the user which files this would add to the upload, or drop from it.",
  examples: {
    asks: [
      { write: ".claspignore", before: "tests/**\n", after: "" },
      "rm .claspignore",
      "echo '!lib/**' >> .claspignore",
    ],
    passes: [{ read: ".claspignore" }, "cat .claspignore"],
  },
  checkFile(use) {
    if (!changes(use) || path.basename(use.path) !== ".claspignore") return "pass";
    const verb = use.access === "delete" ? "removed" : "changed";
    return { verdict: "ask", reason: `.claspignore, which decides what \`clasp push\` uploads, would be ${verb}` };
  },
});
