import type { Context } from "../../core/rule.ts";
import type { Decision, Finding } from "../../core/verdict.ts";
import { decisionOf } from "../../engine/decision.ts";
import { hasOwnRuntime, runningInstall } from "../../workspace/runtime.ts";

/** The rule under which Guard says that it has left a project's command alone. */
export const NOT_RUN = "guard/not-run";

/**
 * Drops the gates that this install may not run. A person's install and a plugin's guard any folder that is opened, so
 * they run no command that came with it. That is said, unless the project has an install to do the job.
 */
export function withoutUntrusted(decision: Decision, { policy, workspace }: Context): Decision {
  if (decision.pending.length === 0 || runningInstall(workspace) === "project") return decision;
  const isTrusted = ({ rule }: Finding) => policy.rules.some(({ id, trust }) => id === rule && trust !== "project");
  const skipped = decision.pending.find((finding) => !isTrusted(finding));
  const notice: Finding = {
    verdict: "warn",
    rule: NOT_RUN,
    reason: `the project's rule ${skipped?.rule} was not checked, since only a project's own install runs its commands`,
    instead: "Tell the user. If they trust this project, `rulesmith init` in it switches the rule on.",
  };
  const findings = [...decision.findings, ...(skipped && !hasOwnRuntime(workspace.root) ? [notice] : [])];
  return decisionOf(findings, { ...decision, pending: decision.pending.filter(isTrusted) });
}
