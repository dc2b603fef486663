import type { Call } from "../core/call.ts";
import type { Policy } from "../core/policy.ts";
import type { Context, Rule } from "../core/rule.ts";
import { memoize } from "../lib/memoize.ts";
import { activeRules } from "./active-rules.ts";

/** The rules in force, by what they look at. */
export interface RuleIndex {
  forCall(call: Call): Rule[];
  forFile(call: Call | undefined): Rule[];
  forText: Rule[];
  /** Whether some rule names this program. */
  watches(program: string): boolean;
}

/** The other packs rest on facts of this machine. */
const judgesRemote = (rule: Rule): boolean => /^(secrets|deploy|data)\//.test(rule.id);

const indexes = new WeakMap<Policy, RuleIndex>();

export function ruleIndex(context: Context): RuleIndex {
  const known = indexes.get(context.policy);
  if (known) return known;
  const rules = activeRules(context);
  const forFile = rules.filter((rule) => rule.checkFile);
  const forProgram = memoize((program) =>
    rules.filter((rule) => rule.check && (rule.programs?.includes(program) ?? true)),
  );
  const index: RuleIndex = {
    forCall: (call) => (call.remote ? forProgram(call.program).filter(judgesRemote) : forProgram(call.program)),
    forFile: (call) => (call?.remote ? forFile.filter(judgesRemote) : forFile),
    forText: rules.filter((rule) => rule.checkText),
    watches: (program) => rules.some((rule) => rule.programs?.includes(program)),
  };
  indexes.set(context.policy, index);
  return index;
}
