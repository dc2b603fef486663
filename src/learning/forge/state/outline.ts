import * as v from "valibot";
import { clip, oneLine } from "../../../lib/text.ts";
import type { Position } from "../loop/position.ts";
import { distinctBlockers, tally } from "../loop/run.ts";
import { wordsOf } from "../report/words.ts";
import type { State } from "./schema.ts";

const MAX_BY_HAND = 1000;

const count = v.pipe(v.union([v.number(), v.pipe(v.string(), v.digits())]), v.transform(Number));
const line = v.pipe(
  v.nullish(v.unknown(), ""),
  v.transform((value) => (typeof value === "string" ? value : JSON.stringify(value))),
);
const lines = v.nullish(
  v.union([
    v.array(line),
    v.pipe(
      v.string(),
      v.transform((text) => (text ? [text] : [])),
    ),
  ]),
  [],
);

/** People also write a chain's output as one sentence, or leave it out. */
const sentenceAs = (field: string) =>
  v.pipe(
    v.nullish(v.unknown(), {}),
    v.transform((value) => (typeof value === "string" ? { [field]: value } : value)),
  );

/** The fields that every state file has. A file that is kept by hand has no others. */
export const Outline = v.object({
  scenario: v.string(),
  total_rounds: count,
  current_round: count,
  outcome: v.nullish(v.string(), null),
  rounds: v.pipe(
    v.array(v.unknown()),
    v.maxLength(MAX_BY_HAND, `it has more than ${MAX_BY_HAND} rounds`),
    v.array(
      v.object({
        round: v.optional(count),
        a_output: v.pipe(sentenceAs("summary"), v.object({ summary: line, rules_file: line })),
        b_output: v.pipe(sentenceAs("result"), v.object({ result: line, blockers: lines })),
      }),
    ),
  ),
});

export type Outline = v.InferOutput<typeof Outline>;

export const rulesFile = (round: number): string => `rules-v${round}.md`;

export function buildOutline({ settings, outcome }: State, { history, round }: Position): Outline {
  const words = wordsOf(settings);
  return {
    scenario: settings.task,
    total_rounds: settings.rounds,
    current_round: round,
    outcome,
    rounds: history.rounds.slice(1).map(({ round, revision, verdict, runs }) => ({
      round,
      a_output: { summary: revision?.summary ?? words.nothingOpen, rules_file: rulesFile(round) },
      b_output: {
        result: `${words.tally(tally(runs))} ${words.verdicts[verdict]}`,
        blockers: distinctBlockers(runs).map(({ id, detail }) => clip(oneLine(detail ? `${id}: ${detail}` : id), 300)),
      },
    })),
  };
}
