import type { Action } from "../../../core/action.ts";
import type { UserRule } from "../../../core/policy.ts";
import type { Project } from "../../../core/project.ts";
import { ImaginedHistory } from "../../../engine/imagined-history.ts";
import { withOnlyRules } from "../../../engine/rule-set.ts";
import { pastJudge } from "../../../features/replay/judge.ts";
import { projectPath } from "../../../workspace/paths.ts";

export interface RunCalls {
  id: string;
  actions: Action[];
}

/** The recorded runs that bear on one rule of a forge. */
export interface Evidence {
  /** Runs that ignored the rule, or met the blocker that it addresses. */
  failing: RunCalls[];
  /** Runs that met no blocker and followed the rule. */
  passing: RunCalls[];
}

export function showAction(action: Action, root: string): string {
  if (action.kind === "run") return action.command;
  if (action.kind === "tool") return `call ${action.name}`;
  const file = projectPath(action.path, root);
  if (action.kind === "read") return `read ${file}`;
  const { edit } = action;
  const added =
    edit.kind === "replace" ? edit.replacements.map(({ to }) => to).join("\n") : "content" in edit ? edit.content : "";
  return `write ${file}: ${added}`;
}

/** Why a rule is refused on the evidence of a forge's runs, if it is. */
export function faultInRuns(rule: UserRule, { failing, passing }: Evidence, context: Project): string | undefined {
  const alone = withOnlyRules(context, [rule]);
  const stopped = ({ actions }: RunCalls): Action | undefined => {
    const [judge, history] = [pastJudge(alone), new ImaginedHistory(alone)];
    return actions.find((action) => {
      const { findings } = judge([action], undefined, history);
      history.add(action);
      return findings.some((each) => each.rule === rule.id);
    });
  };
  for (const run of passing) {
    const action = stopped(run);
    if (action)
      return `it stops \`${showAction(action, context.workspace.root).slice(0, 200)}\` in ${run.id}, a run that passed`;
  }
  if (failing.length === 0) return "no recorded run failed because this rule was not followed";
  return failing.some(stopped)
    ? undefined
    : `it stops no call of the runs that failed (${failing.map(({ id }) => id).join(", ")})`;
}
