import type { Edit } from "../core/action.ts";
import type { Project, RuleSet } from "../core/project.ts";
import type { Rule } from "../core/rule.ts";
import type { Decision } from "../core/verdict.ts";
import { decide } from "./decide.ts";
import { combine, decisionOf } from "./decision.ts";

/** A change that has been made. */
export interface Written {
  path: string;
  edit: Edit;
  /** Where the file was moved from, and what it held there. */
  origin?: { path: string; text: string };
}

/** The rules that judge a file's text once it has been written. */
export const editRules = ({ rules }: Project): RuleSet =>
  rules.only((rule) => Boolean(rule.checkText) && !rule.beforeOnly);

export const rulesWatching = (file: string, project: Project): Rule[] =>
  editRules(project).all.filter((rule) => rule.watchesText?.(file, project));

/** What the edit rules find in a change that has been made. A moved file is not blamed for what it held before. */
export function decideWritten({ path, edit, origin }: Written, project: Project): Decision {
  const judge = (chosen: Rule[], change: Edit): Decision => {
    if (chosen.length === 0) return decisionOf([]);
    const rules = project.rules.only((rule) => chosen.includes(rule));
    return decide({ kind: "change", path, edit: change }, { ...project, rules });
  };
  const watching = rulesWatching(path, project);
  if (!origin || edit.kind !== "done") return judge(watching, edit);
  const watchedOrigin = rulesWatching(origin.path, project);
  const watchingBoth = watching.filter((rule) => watchedOrigin.includes(rule));
  const watchingOnlyNow = watching.filter((rule) => !watchedOrigin.includes(rule));
  const before = edit.before ? `${edit.before}\n${origin.text}` : origin.text;
  return combine([judge(watchingBoth, { ...edit, before }), judge(watchingOnlyNow, edit)]);
}
