import { findPhrase, isDryRun, isOn } from "../../analysis/phrase.ts";
import { defineRule } from "../../core/rule.ts";
import { byName } from "../../lib/table.ts";

const EDITS = byName({
  "terraform tofu terragrunt": "state rm|mv|push|replace-provider, force-unlock|taint, workspace delete",
  pulumi: "state delete|remove|rm|move|rename|unprotect|edit|taint, stack rm|remove|import",
});

export const editState = defineRule({
  id: "cloud/edit-state",
  summary: "After a wrong edit of Terraform's or Pulumi's state, the next apply destroys or duplicates resources.",
  instead: "Write a `moved` or `removed` block, which shows in the plan, or let the user approve the edit.",
  programs: EDITS,
  remote: true,
  examples: {
    asks: ["terraform state rm aws_db_instance.main", "tofu force-unlock 1f2e", "pulumi stack rm dev"],
    passes: ["terraform state list", "terraform state pull", "terraform state rm -dry-run aws_db_instance.main"],
  },
  check(call) {
    const edit = findPhrase(call, EDITS.get(call.program));
    if (!edit || isDryRun(call) || isOn(call, "-dry-run")) return "pass";
    return { verdict: "ask", reason: `\`${edit.name}\` would edit the record of what is deployed` };
  },
});
