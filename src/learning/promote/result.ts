import type { Verdict } from "../../core/verdict.ts";
import { oneLine } from "../../lib/text.ts";
import { judgeAnswer } from "./gate/answer.ts";
import type { Grounds } from "./gate/context.ts";
import { coveredBy, stoppedBy } from "./gate/covered.ts";
import { type Kept, sourceText } from "./gate/vet.ts";
import type { Answer, Item, Session } from "./session.ts";
import { readProse, type Sourced } from "./sources.ts";

/** What became of one prohibition. `unenforced` and `unchecked` arise only with no model. */
export interface Row {
  file: string;
  line: number;
  text: string;
  under?: string;
  status: "enforced" | "proposed" | "advice" | "unenforced" | "unchecked";
  /** The rules that enforce it, or would. */
  rules: string[];
  /** Why it, or a part of it, stays advice. */
  why?: string;
  /** What Guard says today of each command that it names. */
  commands?: { command: string; verdict: Verdict; rule?: string }[];
}

export interface Outcome {
  files: string[];
  rows: Row[];
  kept: Kept[];
  notes: string[];
}

const placeOf = ({ file, line, text, under }: Sourced) => ({ file, line, text, under });

/** The row of a prohibition that an earlier run has promoted. A person who switched its rule off is not overruled. */
export function promotedBefore(item: Sourced, { policy, written }: Grounds): Row | undefined {
  const text = sourceText(item.text);
  const ids = written
    .filter(({ source }) => source?.file === item.file && oneLine(source.text) === text)
    .map(({ id }) => id);
  const rules = ids.filter((id) => policy.rules.some((rule) => rule.id === id));
  if (rules.length > 0) return { ...placeOf(item), status: "enforced", rules };
  return ids.length > 0
    ? { ...placeOf(item), status: "advice", rules, why: `the policy switches off ${ids.join(", ")}` }
    : undefined;
}

function todaysRow(item: Sourced, grounds: Grounds): Row {
  const commands = item.commands.map((command) => {
    const finding = stoppedBy(command, "warn", grounds);
    return { command, verdict: finding?.verdict ?? ("pass" as const), rule: finding?.rule };
  });
  const rules = coveredBy(item.commands, "ask", grounds);
  const status = rules ? "enforced" : commands.length > 0 ? "unenforced" : "unchecked";
  return { ...placeOf(item), status, rules: rules ?? [], commands };
}

/** With no model: whether Guard stops the commands that each prohibition names. */
export function outcomeToday({ files, items }: Session, grounds: Grounds): Outcome {
  return {
    files,
    rows: items.map((item) => promotedBefore(item, grounds) ?? todaysRow(item, grounds)),
    kept: [],
    notes: [],
  };
}

function answeredRow(item: Item, answer: Answer | undefined, grounds: Grounds, kept: Kept[]): Row | undefined {
  const judged = judgeAnswer(item, answer ?? { rules: [], enforced: [] }, grounds, kept);
  kept.push(...judged.kept);
  const rules = [...new Set([...judged.kept.map(({ rule }) => rule.id), ...judged.covering])];
  const why = [answer?.advice ?? [], judged.faults].flat().join("; ") || undefined;
  if (kept.some(({ rule }) => rules.includes(rule.id))) return { ...placeOf(item), status: "proposed", rules, why };
  if (rules.length > 0 && judged.faults.length === 0) return { ...placeOf(item), status: "enforced", rules, why };
  // Code's own finding outranks the model's word that nothing can be done.
  const covering = judged.faults.length === 0 && coveredBy(item.commands, "ask", grounds);
  if (covering) return { ...placeOf(item), status: "enforced", rules: covering };
  if (answer && !why && item.commands.length === 0 && !item.forged) return undefined;
  return { ...placeOf(item), status: "advice", rules: [], why: why ?? "the model proposed no rule" };
}

/** Judges every answer against the policy and the prose as they stand now. */
export function outcomeOf({ files, items, batches, forge }: Session, grounds: Grounds): Outcome {
  const answers: Record<string, Answer> = Object.assign({}, ...batches.flatMap(({ first, second }) => [first, second]));
  const prose = new Map(files.map((file) => [file, oneLine(readProse(file, grounds.workspace) ?? "")]));
  const standing = items.filter(({ file, text }) => prose.get(file)?.includes(oneLine(text)));
  if (forge === undefined) standing.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line);
  const kept: Kept[] = [];
  const rows = standing.flatMap(
    (item) => promotedBefore(item, grounds) ?? answeredRow(item, answers[item.id], grounds, kept) ?? [],
  );
  const notes: string[] = [];
  if (standing.length < items.length) notes.push("Sentences that have changed since the model read them are left out.");
  if (forge !== undefined && grounds.evidence.size === 0 && kept.length > 0) {
    notes.push("This forge's agent recorded no calls, so the rules are not tested against its runs.");
  }
  return { files, rows, kept, notes };
}
