import type { RuleSet } from "../core/project.ts";
import type { Rule } from "../core/rule.ts";
import { memoize } from "../lib/memoize.ts";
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
