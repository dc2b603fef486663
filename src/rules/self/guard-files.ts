import { changes, reaches } from "../../analysis/reach.ts";
import { pathInWords } from "../../analysis/wording.ts";
import { defineRule } from "../../core/rule.ts";
import { GUARD_DIR } from "../../workspace/root.ts";
import { guardFiles, isGuardFile, isInCache } from "./own-files.ts";

export const guardFilesRule = defineRule({
  id: "self/guard-files",
  summary: "Guard's policy, packs and runtime are changed only with a person's consent.",
  instead:
    "Tell the user what you would change and why. To try out rules, write a draft elsewhere and run `rulesmith test DRAFT`.",
  examples: {
    asks: [
      { write: ".rulesmith/policy.yaml", after: "disable: [git]\n" },
      { write: "web/.rulesmith/policy.yml", after: "version: 1\n" },
      "echo 'disable: [git]' >> .rulesmith/policy.yaml",
      "sed -i /git/d .rulesmith/policy.yaml",
      "mv .rulesmith /tmp/off",
      "rm .rulesmith/runtime/hook.cjs",
      "rm -r .rulesmith/packs",
      "rm -r ~/.config/rulesmith",
    ],
    passes: [{ read: ".rulesmith/policy.yaml" }, "cp .rulesmith/policy.yaml /tmp/draft.yaml", "rm -r .rulesmith/local"],
  },
  checkFile(use, { workspace }) {
    if (!changes(use)) return "pass";
    const isSifted = use.filtered && use.names && use.path.endsWith(GUARD_DIR);
    const isOwn =
      (!isSifted && isGuardFile(use.path, workspace)) || (use.access === "write" && isInCache(use.path, workspace));
    const file = isOwn
      ? use.path
      : use.recursive && guardFiles(workspace).find((each) => reaches(use, each, workspace));
    if (!file) return "pass";
    const verb = use.access === "delete" ? "removed" : "changed";
    return { verdict: "ask", reason: `${pathInWords(file, workspace)}, which is Guard's own, would be ${verb}` };
  },
});
