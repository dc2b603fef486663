import { withMoreRules } from "../../../engine/rule-set.ts";
import { takenIds } from "../../proposals/policy-file.ts";
import type { ModelAnswer, NumberedProhibition } from "../session.ts";
import type { GateContext } from "./context.ts";
import { stoppedBy } from "./covered.ts";
import { type KeptRule, vet } from "./vet.ts";

interface AnswerResult {
  kept: KeptRule[];
  /** The rules that already do what the answer asks for. */
  covering: string[];
  faults: string[];
}

/** Puts one answer through the gate, beside the rules that are `kept` so far. */
export function judgeAnswer(
  item: NumberedProhibition,
  answer: ModelAnswer,
  gate: GateContext,
  kept: KeptRule[] = [],
): AnswerResult {
  const judged: AnswerResult = { kept: [], covering: [], faults: [] };
  for (const proposal of answer.rules) {
    const drafts = [...kept, ...judged.kept].map(({ rule }) => rule);
    const vetted = vet(proposal, item, {
      ...withMoreRules(gate, drafts),
      taken: takenIds([...gate.written, ...drafts]),
      evidence: gate.evidence.get(item.forged ?? ""),
    });
    const id = String(proposal.id ?? "with no id").slice(0, 60);
    if ("fault" in vetted) judged.faults.push(`the rule ${id} was refused, as ${vetted.fault}`);
    else if ("coveredBy" in vetted) judged.covering.push(...vetted.coveredBy);
    else judged.kept.push(vetted);
  }
  const claimed = answer.enforced.map((command) => ({ command, rule: stoppedBy(command, "ask", gate)?.rule }));
  const missed = claimed.filter(({ rule }) => !rule).map(({ command }) => `\`${command}\``);
  if (missed.length > 0) judged.faults.push(`Guard does not stop ${missed.join(", ")} today`);
  else judged.covering.push(...claimed.flatMap(({ rule }) => rule ?? []));
  return judged;
}
