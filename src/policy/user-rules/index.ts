import type { UserRule } from "../../core/policy.ts";
import type { Rule } from "../../core/rule.ts";
import { commandRule } from "./command.ts";
import { editRules } from "./edit.ts";
import { pathRule } from "./path.ts";

/** A policy's own rules, in the form that the engine runs. */
export function userRules(rules: UserRule[]): Rule[] {
  const editRule = editRules(rules);
  return rules.map((rule) => {
    const { id, message, examples, command, path } = rule;
    const checks = command ? commandRule(command, rule) : path ? pathRule(path, rule) : editRule(rule);
    return { id, summary: message, instead: message, examples, ...checks };
  });
}
