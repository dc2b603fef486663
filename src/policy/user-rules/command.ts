import { commandOf } from "../../analysis/bash/quote.ts";
import type { CommandTrigger, UserRule } from "../../core/policy.ts";
import type { Rule } from "../../core/rule.ts";
import { matchCommand, mayBeScript } from "./command-match.ts";
import { isScratchWork } from "./scratch-work.ts";
import { applyUnless, reasonAgainst } from "./unless.ts";

const MAX_SHOWN = 200;

/** A rule about the project's branches, checkouts or changes has no business in a throwaway repository. */
const isAboutRepository = (trigger: CommandTrigger, { unless }: UserRule): boolean =>
  [trigger, trigger.except, unless].some((each) => each?.branches ?? each?.worktree ?? each?.changed);

export function commandRule(triggers: CommandTrigger[], rule: UserRule): Partial<Rule> {
  const namesPrograms = triggers.every((trigger) => trigger.programs && !mayBeScript(trigger));
  return {
    programs: namesPrograms ? triggers.flatMap(({ programs = [] }) => programs.map(({ text }) => text)) : undefined,
    remote: triggers.some(({ remote }) => remote),
    check(call, context) {
      const matches = triggers.flatMap((trigger) => {
        const match = matchCommand(trigger, call, context);
        if (match === "no" || (match === "maybe" && (rule.verdict === "warn" || !trigger.programs))) return [];
        return isAboutRepository(trigger, rule) && isScratchWork(call) ? [] : match;
      });
      if (matches.length === 0) return "pass";
      const what = `\`${(call.typed ?? commandOf(call)).slice(0, MAX_SHOWN)}\``;
      const objection = matches.includes("yes")
        ? { verdict: rule.verdict, reason: reasonAgainst(what, rule) }
        : { verdict: "ask" as const, reason: `${what} may be against the policy, and cannot be worked out` };
      return applyUnless(rule, { ...objection, what, call }, context);
    },
  };
}
