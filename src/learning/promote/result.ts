import type { Verdict } from "../../core/verdict.ts";
import { unique } from "../../lib/list.ts";
import { oneLine } from "../../lib/text.ts";
import { lastAnswers } from "../proposals/session.ts";
import { judgeAnswer } from "./gate/answer.ts";
import type { GateContext } from "./gate/context.ts";
import { coveredBy, stoppedBy } from "./gate/covered.ts";
import { type KeptRule, sourceText } from "./gate/vet.ts";
import type { ModelAnswer, NumberedProhibition, PromoteSession } from "./session.ts";
import { readProse, type SourcedProhibition } from "./sources.ts";

/** The result for one prohibition. `unenforced` and `unchecked` arise only with no model. */
export interface Row {
  file: string;
  line: number;
  text: string;
  under?: string;
  status: "enforced" | "proposed" | "advice" | "unenforced" | "unchecked";
  /** The rules that enforce the prohibition, or would. */
  rules: string[];
  /** Why the prohibition, or a part of it, stays advice. */
  why?: string;
  /** What Guard says today of each command that it names. */
  commands?: { command: string; verdict: Verdict; rule?: string }[];
}

export interface PromoteResult {
  files: string[];
  rows: Row[];
  kept: KeptRule[];
  notes: string[];
}

const location = ({ file, line, text, under }: SourcedProhibition) => ({ file, line, text, under });

/** The row of a prohibition that an earlier run has promoted. A person who switched its rule off is not overruled. */
export function promotedBefore(item: SourcedProhibition, { policy, written }: GateContext): Row | undefined {
  const text = sourceText(item.text);
  const ids = written
    .filter(({ source }) => source?.file === item.file && oneLine(source.text) === text)
    .map(({ id }) => id);
  const rules = ids.filter((id) => policy.rules.some((rule) => rule.id === id));
  if (rules.length > 0) return { ...location(item), status: "enforced", rules };
  return ids.length > 0
    ? { ...location(item), status: "advice", rules, why: `the policy switches off ${ids.join(", ")}` }
    : undefined;
}

function todaysRow(item: SourcedProhibition, gate: GateContext): Row {
  const commands = item.commands.map((command) => {
    const finding = stoppedBy(command, "warn", gate);
    return { command, verdict: finding?.verdict ?? ("pass" as const), rule: finding?.rule };
  });
  const rules = coveredBy(item.commands, "ask", gate);
  const status = rules ? "enforced" : commands.length > 0 ? "unenforced" : "unchecked";
  return { ...location(item), status, rules: rules ?? [], commands };
}

/** With no model: whether Guard stops the commands that each prohibition names. */
export function resultWithoutModel({ files, items }: PromoteSession, gate: GateContext): PromoteResult {
  return {
    files,
    rows: items.map((item) => promotedBefore(item, gate) ?? todaysRow(item, gate)),
    kept: [],
    notes: [],
  };
}

function answeredRow(
  item: NumberedProhibition,
  answer: ModelAnswer | undefined,
  gate: GateContext,
  kept: KeptRule[],
): Row | undefined {
  const judged = judgeAnswer(item, answer ?? { rules: [], enforced: [] }, gate, kept);
  kept.push(...judged.kept);
  const rules = unique([...judged.kept.map(({ rule }) => rule.id), ...judged.covering]);
  const why = [answer?.advice ?? [], judged.faults].flat().join("; ") || undefined;
  if (kept.some(({ rule }) => rules.includes(rule.id))) return { ...location(item), status: "proposed", rules, why };
  if (rules.length > 0 && judged.faults.length === 0) return { ...location(item), status: "enforced", rules, why };
  // If Guard already stops the commands, that outranks the model's claim that nothing can be done.
  const covering = judged.faults.length === 0 && coveredBy(item.commands, "ask", gate);
  if (covering) return { ...location(item), status: "enforced", rules: covering };
  if (answer && !why && item.commands.length === 0 && !item.forged) return undefined;
  return { ...location(item), status: "advice", rules: [], why: why ?? "the model proposed no rule" };
}

/** Judges every answer against the policy and the prose as they stand now. */
export function resultFromAnswers({ files, items, batches, forge }: PromoteSession, gate: GateContext): PromoteResult {
  const answers = lastAnswers(batches);
  const prose = new Map(files.map((file) => [file, oneLine(readProse(file, gate.workspace) ?? "")]));
  const unchanged = items.filter(({ file, text }) => prose.get(file)?.includes(oneLine(text)));
  if (forge === undefined) unchanged.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line);
  const kept: KeptRule[] = [];
  const rows = unchanged.flatMap(
    (item) => promotedBefore(item, gate) ?? answeredRow(item, answers[item.id], gate, kept) ?? [],
  );
  const notes: string[] = [];
  if (unchanged.length < items.length)
    notes.push("Sentences that have changed since the model read them are left out.");
  if (forge !== undefined && gate.evidence.size === 0 && kept.length > 0) {
    notes.push("This forge's agent recorded no calls, so the rules are not tested against its runs.");
  }
  return { files, rows, kept, notes };
}
