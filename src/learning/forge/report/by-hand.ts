import type { Outline } from "../state/outline.ts";
import { aside, type ForgeReport, type ReportBlock, text } from "./document.ts";
import { outcomeBadge } from "./report.ts";
import { wordsFor } from "./words.ts";

/** The report of a state file that has only the fixed fields. */
export function reportByHand(
  name: string,
  { scenario, total_rounds, current_round, outcome, rounds }: Outline,
): ForgeReport {
  const words = wordsFor(scenario);
  const numbers = rounds.map(({ round }, index) => round ?? index + 1);
  const values = rounds.map(({ b_output }) => b_output.blockers.length);
  const chart = { title: words.blockers, labels: numbers.map(String), series: [{ name: words.blockersMet, values }] };
  const figures = [{ label: words.rounds, value: `${current_round}`, note: words.atMost(total_rounds) }];
  const cards = rounds.map(
    ({ a_output, b_output }, index): ReportBlock => ({
      kind: "round",
      title: words.roundTitle(numbers[index] ?? 0),
      chains: [
        { title: words.chainA, blocks: [text(a_output.summary), aside(a_output.rules_file)] },
        {
          title: words.chainB,
          blocks: [text(b_output.result), { kind: "items", items: b_output.blockers.map((line) => ({ text: line })) }],
        },
      ],
    }),
  );
  const sections: ForgeReport["sections"] = [
    { title: words.overview, blocks: [{ kind: "figures", figures }, aside(words.byHand)] },
    { title: words.blockers, blocks: [{ kind: "charts", charts: [chart] }] },
    { title: words.roundByRound, blocks: cards },
  ];
  return {
    language: words.language,
    kicker: words.kicker,
    name,
    task: scenario,
    outcome: outcomeBadge(outcome, words),
    sections: rounds.length ? sections : sections.slice(0, 1),
  };
}
