import { idsOf, unique } from "../../../lib/list.ts";
import type { LearnedRule, Revision, RuleEdit } from "../state/schema.ts";

/** An edit as it was applied. An added rule has no `before`, and a retired one no `after`. */
export interface RuleChange {
  id: string;
  before?: LearnedRule;
  after?: LearnedRule;
}

/** `used` is how many ids have been given out. An id is never reused, even after a rollback. */
export function applyEdits(rules: LearnedRule[], edits: RuleEdit[], used: number): LearnedRule[] {
  const edited = new Map(rules.map((rule) => [rule.id, rule]));
  let last = used;
  for (const edit of edits) {
    const id = edit.op === "add" ? `R${++last}` : edit.rule;
    if (edit.op === "retire") edited.delete(id);
    else edited.set(id, { id, text: edit.text, blocker: edit.blocker ?? edited.get(id)?.blocker });
  }
  return [...edited.values()];
}

export function changesBetween(before: LearnedRule[], after: LearnedRule[]): RuleChange[] {
  const find = (rules: LearnedRule[], id: string): LearnedRule | undefined => rules.find((rule) => rule.id === id);
  return unique(idsOf([...before, ...after]))
    .map((id) => ({ id, before: find(before, id), after: find(after, id) }))
    .filter((change) => change.before?.text !== change.after?.text);
}

export interface EditFacts {
  round: number;
  rules: LearnedRule[];
  /** The ids of every blocker that a run has met. */
  known: string[];
  /** The part of a text that is one case's answer, if any. */
  copiedFrom(text: string): string | undefined;
}

/** Separates the edits that may be run from those that are refused. */
export function screenEdits(edits: RuleEdit[], facts: EditFacts): Pick<Revision, "edits" | "refused"> {
  const screened: Pick<Revision, "edits" | "refused"> = { edits: [], refused: [] };
  for (const given of edits) {
    const edit = withKnownIds(given, facts);
    const rules = applyEdits(facts.rules, screened.edits, Number.MAX_SAFE_INTEGER / 2);
    const why = objection(edit, { ...facts, rules });
    if (why) screened.refused.push({ edit: given, why });
    else screened.edits.push(edit);
  }
  return screened;
}

/** Spells ids as the forge does, and drops a blocker that no run has met. */
function withKnownIds(edit: RuleEdit, { rules, known }: EditFacts): RuleEdit {
  const spelled = (ids: string[], id = ""): string | undefined =>
    ids.find((each) => each === id) ?? ids.find((each) => each.toLowerCase() === id.trim().toLowerCase());
  const ruled = edit.op === "add" ? edit : { ...edit, rule: spelled(idsOf(rules), edit.rule) ?? edit.rule };
  return ruled.op === "retire" ? ruled : { ...ruled, blocker: spelled(known, ruled.blocker) };
}

function objection(edit: RuleEdit, { round, rules, copiedFrom }: EditFacts): string | undefined {
  if (edit.op !== "add" && !rules.some(({ id }) => id === edit.rule)) return `there is no rule ${edit.rule}`;
  if (edit.op === "retire") return undefined;
  if (edit.op === "add" && round > 1 && !edit.blocker) return "a new rule must name a blocker that a run has met";
  if (rules.some(({ text }) => text === edit.text)) return "a rule already says exactly this";
  const copied = copiedFrom(edit.text);
  return copied && `it copies one case's answer ("${copied}"); state the convention or the method instead`;
}
