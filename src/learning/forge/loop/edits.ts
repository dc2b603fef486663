import { idsOf, unique } from "../../../lib/list.ts";
import type { LearnedRule, Revision, RuleEdit } from "../state/schema.ts";
import { filesIn, isFile, isSkillPath, mentionedPaths, rulesIn, SKILL_FOLDERS } from "./bundle.ts";

const MAX_FILES = 20;
/** A skill's body must stay under 500 lines, with the task and the checklist. */
const MAX_RULE_LINES = 220;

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
    const id = edit.op === "add" ? `R${++last}` : edit.op === "file" ? edit.path : edit.rule;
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
  const applied = (some: RuleEdit[]): LearnedRule[] => applyEdits(facts.rules, some, Number.MAX_SAFE_INTEGER / 2);
  // Files go first, so that a rule is refused along with a file that it needs.
  for (const given of edits.toSorted((a, b) => Number(b.op === "file") - Number(a.op === "file"))) {
    const edit = withKnownIds(given, facts);
    const why =
      objection(edit, { ...facts, rules: applied(screened.edits) }) ?? excess(applied([...screened.edits, edit]), edit);
    if (why) screened.refused.push({ edit: given, why });
    else screened.edits.push(edit);
  }
  return screened;
}

function excess(bundle: LearnedRule[], { op }: RuleEdit): string | undefined {
  if (op === "retire") return undefined;
  if (op === "file") return filesIn(bundle).length > MAX_FILES ? `a skill has at most ${MAX_FILES} files` : undefined;
  const lines = rulesIn(bundle).flatMap(({ text }) => text.split("\n")).length;
  return lines > MAX_RULE_LINES ? `the rules would pass ${MAX_RULE_LINES} lines; move details to a file` : undefined;
}

/** Spells ids as the forge does, and drops a blocker that no run has met. */
function withKnownIds(edit: RuleEdit, { rules, known }: EditFacts): RuleEdit {
  const spelled = (ids: string[], id = ""): string | undefined =>
    ids.find((each) => each === id) ?? ids.find((each) => each.toLowerCase() === id.trim().toLowerCase());
  const ruled =
    edit.op === "add" || edit.op === "file" ? edit : { ...edit, rule: spelled(idsOf(rules), edit.rule) ?? edit.rule };
  return ruled.op === "retire" ? ruled : { ...ruled, blocker: spelled(known, ruled.blocker) };
}

function objection(edit: RuleEdit, { round, rules, copiedFrom }: EditFacts): string | undefined {
  if ("rule" in edit && !rules.some(({ id }) => id === edit.rule)) return `there is no rule ${edit.rule}`;
  if (edit.op === "retire") return undefined;
  if (edit.op === "change" && isFile({ id: edit.rule })) return 'a file is changed with "op": "file"';
  const isNew = edit.op === "add" || (edit.op === "file" && !rules.some(({ id }) => id === edit.path));
  const problem = edit.op === "file" ? pathProblem(edit.path, rules) : missingFile(edit.text, rules);
  if (problem) return problem;
  if (isNew && round > 1 && !edit.blocker) return "a new rule or file must name a blocker that a run has met";
  if (rules.some(({ text }) => text === edit.text)) return "a rule already says exactly this";
  const copied = copiedFrom(edit.op === "file" ? `${edit.path}\n${edit.text}` : edit.text);
  return copied && `it copies one case's answer ("${copied}"); state the convention or the method instead`;
}

const isUnder = (file: string, folder: string): boolean => `${file}/`.startsWith(`${folder}/`);

function pathProblem(file: string, bundle: LearnedRule[]): string | undefined {
  if (!isSkillPath(file)) return `a file needs a plain path inside ${SKILL_FOLDERS.join("/, ")}/`;
  const lower = file.toLowerCase();
  const clash = bundle.find(
    ({ id }) => id !== file && (isUnder(id.toLowerCase(), lower) || isUnder(lower, id.toLowerCase())),
  );
  return clash && `its path clashes with ${clash.id}`;
}

function missingFile(rule: string, bundle: LearnedRule[]): string | undefined {
  const missing = mentionedPaths(rule).find((file) => !bundle.some(({ id }) => isUnder(id, file)));
  return missing && `it names ${missing}, which the skill does not have`;
}
