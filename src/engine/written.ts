import type { Edit } from "../core/action.ts";
import type { Context, Rule } from "../core/rule.ts";
import type { Finding } from "../core/verdict.ts";
import { packOf } from "../lib/rule-id.ts";
import { activeRules, narrowed } from "./active-rules.ts";
import { decide } from "./decide.ts";

/** A change that has been made. */
export interface Written {
  path: string;
  edit: Edit;
  /** Where the file was moved from, and what it held there. */
  origin?: { path: string; text: string };
}

/** The rules that judge a file's text. The `self` pack is about consent, which is asked beforehand or not at all. */
export const editRules = (context: Context): Rule[] =>
  activeRules(context).filter(({ id, checkText }) => checkText && packOf(id) !== "self");

export const rulesWatching = (file: string, context: Context): string[] =>
  editRules(context).flatMap(({ id, watchesText }) => (watchesText?.(file, context) ? id : []));

/** What the edit rules find in a change that has been made. A moved file brings its old violations along, unblamed. */
export function judgeWritten({ path, edit, origin }: Written, context: Context): Finding[] {
  const judge = (ruleIds: string[], change: Edit): Finding[] =>
    ruleIds.length === 0
      ? []
      : decide({ kind: "change", path, edit: change }, narrowed(context.policy, ruleIds), context.workspace).findings;
  const watching = rulesWatching(path, context);
  if (!origin || edit.kind !== "done") return judge(watching, edit);
  const watchedOrigin = new Set(rulesWatching(origin.path, context));
  const before = edit.before ? `${edit.before}\n${origin.text}` : origin.text;
  return [
    ...judge(
      watching.filter((id) => watchedOrigin.has(id)),
      { ...edit, before },
    ),
    ...judge(
      watching.filter((id) => !watchedOrigin.has(id)),
      edit,
    ),
  ];
}
