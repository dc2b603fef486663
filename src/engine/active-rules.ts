import type { Exception, Policy } from "../core/policy.ts";
import type { Context, Rule } from "../core/rule.ts";
import { isKnown, shown } from "../core/unknown.ts";
import type { Finding } from "../core/verdict.ts";
import type { Workspace } from "../core/workspace.ts";
import { matchesAny } from "../lib/glob/match.ts";
import { packOf } from "../lib/rule-id.ts";
import { isLive } from "../policy/expiry.ts";
import { userRules } from "../policy/user-rules/index.ts";
import { BUILT_IN_IDS, BUILT_IN_RULES } from "../rules/index.ts";
import { isNamedBy } from "../rules/reach.ts";
import { splitWords } from "../workspace/git/config-syntax.ts";

const known = new WeakMap<Policy, Rule[]>();

/** The built-in rules that the policy leaves on, then its own. */
export function activeRules({ policy }: Pick<Context, "policy">): Rule[] {
  let rules = known.get(policy);
  if (!rules) {
    const off = new Set(policy.disabled);
    rules = [...BUILT_IN_RULES.filter(({ id }) => !off.has(id) && !off.has(packOf(id))), ...userRules(policy.rules)];
    known.set(policy, rules);
  }
  return rules;
}

/** The same policy with only these rules on, so that `decide` can be asked about them alone. */
export function narrowed(policy: Policy, ruleIds: string[]): Policy {
  const kept = new Set(ruleIds);
  return {
    ...policy,
    disabled: BUILT_IN_IDS.filter((id) => !kept.has(id)),
    rules: policy.rules.filter(({ id }) => kept.has(id)),
  };
}

/** Commands are the same when their words are, however they are spaced and quoted. */
const spellingOf = (command: string): string => JSON.stringify(splitWords(shown(command)));

function covers({ command, path, host }: Exception, finding: Finding, workspace: Workspace): boolean {
  if (path) return isKnown(finding.path) && isNamedBy([path], finding.path, workspace);
  if (host) return isKnown(finding.host) && matchesAny([host], finding.host.toLowerCase());
  return command !== undefined && finding.command !== undefined && spellingOf(command) === spellingOf(finding.command);
}

/** The finding under the policy's changed verdicts, or undefined when an exception covers it. */
export function adjust(finding: Finding, { policy, workspace }: Context): Finding | undefined {
  if (
    policy.exceptions.some((each) => each.rule === finding.rule && isLive(each) && covers(each, finding, workspace))
  ) {
    return undefined;
  }
  const verdict = Object.hasOwn(policy.verdicts, finding.rule) ? policy.verdicts[finding.rule] : undefined;
  if (!verdict) return finding;
  // Saving the work answers a question, but does not lift a denial.
  return { ...finding, verdict, loss: verdict === "deny" ? undefined : finding.loss };
}
