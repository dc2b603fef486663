import { type ToolUse, toolName } from "../../core/action.ts";
import type { ToolPattern, UserRule } from "../../core/policy.ts";
import type { Rule } from "../../core/rule.ts";
import { matchesAny } from "../../lib/glob/match.ts";
import { holds } from "./conditions.ts";
import { applyUnless, reasonAgainst } from "./unless.ts";

/** The values of one argument, as text. A list gives each of its items. */
function valuesAt(value: unknown, name: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, name));
  if (value === undefined || value === null) return [];
  if (name === "") return [typeof value === "object" ? JSON.stringify(value) : String(value)];
  return Object.entries(typeof value === "object" ? value : {}).flatMap(([key, inner]) =>
    name === key || name.startsWith(`${key}.`) ? valuesAt(inner, name.slice(key.length + 1)) : [],
  );
}

/** One item of a list is enough to break a rule, but an exception must cover them all. */
function fits({ servers, names, input = {} }: ToolPattern, tool: ToolUse, items: "some" | "every"): boolean {
  if (servers && !(tool.server && matchesAny(servers, tool.server.toLowerCase()))) return false;
  if (names && !matchesAny(names, tool.name.toLowerCase())) return false;
  return Object.entries(input).every(([name, globs]) => {
    const values = valuesAt(tool.input, name);
    return values.length > 0 && values[items]((value) => matchesAny(globs, value));
  });
}

export const toolRule = (pattern: NonNullable<UserRule["tool"]>, rule: UserRule): Partial<Rule> => ({
  checkTool(tool, context) {
    if (!fits(pattern, tool, "some") || (pattern.except && fits(pattern.except, tool, "every"))) return "pass";
    if (!holds(pattern, {}, context)) return "pass";
    const what = `this call of ${toolName(tool)}`;
    const outcome = applyUnless(rule, { verdict: rule.verdict, what, reason: reasonAgainst(what, rule) }, context);
    return typeof outcome === "string" ? outcome : { ...outcome, tool: toolName(tool) };
  },
});
