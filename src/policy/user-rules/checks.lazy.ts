import type { UserRule } from "../../core/policy.ts";
import type { Rule } from "../../core/rule.ts";
import { commandRule } from "./command.ts";
import { editChecks } from "./edit.ts";
import { momentRule } from "./moment.ts";
import { pathRule } from "./path.ts";
import { toolRule } from "./tool.ts";

/** Gives each of a policy's own rules the checks of its kind. */
export function withChecks(rules: UserRule[]): Rule[] {
  const editRule = editChecks(rules);
  function checksOf(rule: UserRule): Partial<Rule> {
    if (rule.commands) return commandRule(rule.commands, rule);
    if (rule.path) return pathRule(rule.path, rule);
    if (rule.tool) return toolRule(rule.tool, rule);
    return rule.edit ? editRule(rule) : momentRule(rule);
  }
  return rules.map((rule) => {
    const { id, message, examples } = rule;
    return { id, summary: message, instead: message, examples, ...checksOf(rule) };
  });
}
