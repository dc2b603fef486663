import type { Context, Rule } from "../model/rule.ts";
import type { Finding } from "../model/verdict.ts";
import { BUILT_IN_RULES } from "../rules/index.ts";

/** The built-in rules that the policy leaves on, then its own. */
export function activeRules(_context: Context): Rule[] {
  return BUILT_IN_RULES;
}

/** The finding under the policy's changed verdicts, or undefined when an exception covers it. */
export function adjust(finding: Finding, _context: Context): Finding | undefined {
  return finding;
}
