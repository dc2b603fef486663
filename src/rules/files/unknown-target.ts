import { actor, pathInWords } from "../../analysis/wording.ts";
import { defineRule } from "../../core/rule.ts";
import { targetOf } from "./target.ts";

export const unknownTarget = defineRule({
  id: "files/unknown-target",
  summary: "A recursive deletion whose target cannot be worked out may land anywhere.",
  instead: "Write the path out in full, or set the variable on the same line.",
  essential: true,
  examples: {
    asks: ['rm -rf "$BUILD_DIR"', 'rm -rf "./$name"', "cat list.txt | xargs rm -rf"],
    passes: ['dir=build; rm -rf "$dir"', 'rm -rf "/tmp/run-$$"', 'rm -f "$log"'],
  },
  checkFile: (use, { workspace }, call) =>
    targetOf(use, workspace) === "unknown"
      ? {
          verdict: "ask",
          reason: `${actor(call)} would recursively delete ${pathInWords(use.path, workspace)}, which cannot be worked out`,
        }
      : "pass",
});
