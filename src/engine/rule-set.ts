import type { UserRule } from "../core/policy.ts";
import type { Project, RuleSet } from "../core/project.ts";
import type { Context, Rule } from "../core/rule.ts";
import { memoize } from "../lib/memoize.ts";
import { userRules } from "../policy/user-rules/index.ts";
import { adjust, type Overrides } from "./overrides.ts";

const NO_OVERRIDES: Overrides = { exceptions: [], verdicts: {}, shared: {} };

const seesRemote = (rule: Rule): boolean => rule.remote === true;

/** Indexes rules by what they look at, so that a call meets only those that concern it. */
export function ruleSet(rules: Rule[], overrides: Overrides = NO_OVERRIDES): RuleSet {
  const forFile = rules.filter((rule) => rule.checkFile);
  const forProgram = memoize((program) =>
    rules.filter((rule) => rule.check && (rule.programs?.includes(program) ?? true)),
  );
  return {
    all: rules,
    forCall: (call) => (call.remote ? forProgram(call.program).filter(seesRemote) : forProgram(call.program)),
    forFile: (call) => (call?.remote ? forFile.filter(seesRemote) : forFile),
    forText: rules.filter((rule) => rule.checkText),
    forTool: rules.filter((rule) => rule.checkTool),
    adjust: (finding, workspace) => adjust(finding, overrides, workspace),
    only: (keep) => ruleSet(rules.filter(keep), overrides),
  };
}

/** The project with only these rules on. Without `overrides`, no exception applies to them. */
export const withOnlyRules = (context: Context, rules: UserRule[], overrides?: Overrides): Project => ({
  ...context,
  policy: { ...context.policy, rules },
  rules: ruleSet(userRules(rules), overrides),
});

/** The project as it would be with these rules added to its policy. */
export const withMoreRules = (project: Project, added: UserRule[]): Project => ({
  ...project,
  policy: { ...project.policy, rules: [...project.policy.rules, ...added] },
  rules: ruleSet([...project.rules.all, ...userRules(added)], project.policy),
});
