import { clip } from "../../../lib/text.ts";
import { forgedRules, openAssumptions } from "../loop/evidence.ts";
import { bestVersion, openUnder } from "../loop/history.ts";
import type { Position } from "../loop/position.ts";
import { compareRuns, failuresOf, isClean, type Run } from "../loop/run.ts";
import type { Forge } from "../state/paths.ts";
import { relativeText } from "../state/portable.ts";
import { isCutShort, type State } from "../state/schema.ts";
import { outputTexts } from "../workdir/outputs.ts";
import { aside, type ReportBlock, type ReportSection, text } from "./document.ts";
import type { ReportWords } from "./words/english.ts";

const MAX_SAMPLE = 2000;

/** Whether a skill is worth packaging. */
export function adviceFor({ outcome }: State, { history, sealed }: Position): keyof ReportWords["advice"] {
  const best = bestVersion(history);
  if (!outcome || isCutShort(outcome)) return "unfinished";
  if (best.rules.length === 0) return outcome === "already-passing" ? "unneeded" : "unproven";
  const gain = sealed && compareRuns(sealed.with, sealed.without);
  // Earlier rules may do as well as the new ones. No rules at all may not, unless there was nothing to gain.
  const isUseless = gain === 0 && !history.seed && !sealed?.with.some(isClean);
  if ((gain ?? 0) < 0 || isUseless) return "overfitted";
  return openUnder(best).length === 0 && (sealed?.with ?? []).every(isClean) ? "yes" : "partly";
}

/** Each failure of these runs, under the name of its case. */
export function failureItems(runs: Run[]): ReportBlock[] {
  const items = failuresOf(runs).flatMap((failure) =>
    failure.blockers.map(({ id, detail }) => ({ id: `${failure.case}: ${id}`, text: detail })),
  );
  return items.length ? [{ kind: "items", items }] : [];
}

/** What a person who has to decide needs, before the details. */
export function opening(forge: Forge, state: State, position: Position, words: ReportWords): ReportSection[] {
  const questions = openAssumptions(position.history).map((question) => ({ text: question }));
  const answer: ReportBlock = { kind: "command", text: `rulesmith forge improve ${forge.name} --feedback "…"` };
  return [
    { title: words.recommendation, blocks: recommendation(forge.name, state, position, words) },
    { title: words.beforeAndAfter, blocks: beforeAndAfter(forge, position, words) },
    {
      title: words.questions,
      blocks: questions.length ? [text(words.questionsMean), { kind: "items", items: questions }, answer] : [],
    },
    { title: words.sealedFailures, blocks: failureItems(position.sealed?.with ?? []) },
  ];
}

function recommendation(name: string, state: State, position: Position, words: ReportWords): ReportBlock[] {
  const advice = adviceFor(state, position);
  const rules = forgedRules(position.history);
  const unproven = rules.filter(({ proven }) => !proven).map(({ id }) => id);
  const { feedback } = bestVersion(position.history);
  const command: ReportBlock = { kind: "command", text: `rulesmith forge skill ${name}` };
  return [
    text(`${words.packaging} ${words.advice[advice]}`),
    ...(unproven.length ? [text(words.someUnproven(unproven.join(", ")))] : []),
    ...(feedback ? [{ kind: "warning", text: `${words.feedbackOpen} ${feedback}` } as const] : []),
    ...(["yes", "partly", "unneeded"].includes(advice) ? [command] : []),
  ];
}

/** One case's output at the baseline and under the final rules: a sealed case if there is one, and one that failed. */
function beforeAndAfter(forge: Forge, { history, sealed }: Position, words: ReportWords): ReportBlock[] {
  const best = bestVersion(history);
  const baseline = sealed?.without ?? history.rounds[0]?.runs ?? [];
  const final = sealed?.with ?? best.runs;
  const candidates = baseline.filter((run) => final.some(({ input }) => input === run.input));
  const before = candidates.find((run) => !isClean(run)) ?? candidates[0];
  const after = final.find(({ input }) => input === before?.input);
  if (!before || !after || best.round === 0) return [];
  const [shown] = outputTexts(forge, after, MAX_SAMPLE);
  const listing = (label: string, run: Run) => {
    const outputs = outputTexts(forge, run, MAX_SAMPLE);
    const output = outputs.find(({ name }) => name === shown?.name) ?? outputs[0];
    const title = `${isClean(run) ? "✓" : "✗"} ${label}${output ? `: ${output.name}` : ""}`;
    return { title, text: relativeText(output?.text ?? clip(run.record.result, MAX_SAMPLE), [forge.root]) };
  };
  const listings = [listing(words.withoutRules, before), listing(words.withRules, after)];
  return [
    ...(before.input ? [aside(words.shownCase(before.input, Boolean(sealed)))] : []),
    { kind: "listings", listings },
  ];
}
