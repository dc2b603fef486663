import type { UserRule } from "../../core/policy.ts";
import type { Rule } from "../../core/rule.ts";
import { withChecks } from "./checks.lazy.ts";

/** A policy's own rules, in the form that the engine runs. A policy with none loads none of their code. */
export const userRules = (rules: UserRule[]): Rule[] => (rules.length > 0 ? withChecks(rules) : []);
