import type { Call } from "./call.ts";
import type { Context, Rule } from "./rule.ts";
import type { Finding } from "./verdict.ts";
import type { Workspace } from "./workspace.ts";

/** The rules that judge a call, with the exceptions and changed verdicts that apply to them. */
export interface RuleSet {
  all: Rule[];
  forCall(call: Call): Rule[];
  forFile(call: Call | undefined): Rule[];
  forText: Rule[];
  forTool: Rule[];
  /** The finding with its changed verdict, or undefined when an exception covers it. */
  adjust(finding: Finding, workspace: Workspace): Finding | undefined;
  /** Some of the rules, under the same exceptions and verdicts. */
  only(keep: (rule: Rule) => boolean): RuleSet;
}

/** All that the engine needs to judge an action. */
export interface Project extends Context {
  rules: RuleSet;
}
