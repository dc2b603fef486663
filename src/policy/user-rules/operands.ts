import { wordsOf } from "../../analysis/phrase.ts";
import type { CallWords } from "../../core/call.ts";
import { wordsIn } from "../../lib/text.ts";

/** Options that take no value in nearly every program that has them. */
const SWITCH =
  /^(?:--?|-[gqsvy]+|--(?:no-.*|silent|quiet|verbose|debug|global|yes|force|json|offline|recursive|if-present|workspaces|dry-run))$/;
/** Words that are far more often a subcommand than the value of an option. */
const VERBS = wordsIn("run run-script exec help view info search list ls show get logs");

interface Operand {
  word: string;
  /** It follows an option that nobody has described, and may be that option's value. */
  doubtful: boolean;
}

function operandsOf(call: CallWords): Operand[] {
  const { args } = call;
  let from = 0;
  return wordsOf(call).map((word) => {
    const at = args.indexOf(word, from);
    const option = at > from ? (args[at - 1] ?? "") : "";
    from = Math.max(from, at + 1);
    return { word, doubtful: /^-[^=]*$/.test(option) && !SWITCH.test(option) && !VERBS.includes(word) };
  });
}

/** The operands that follow these subcommand words, or undefined when the call does not begin with them. */
export function operandsAfter(
  call: CallWords,
  words: string[],
  fits: (word: string, wanted: string) => boolean,
): string[] | undefined {
  const operands = operandsOf(call);
  const after = (at: number, matched: number): string[] | undefined => {
    const wanted = words[matched];
    if (wanted === undefined) return operands.slice(at).map(({ word }) => word);
    for (let next = at; next < operands.length; next++) {
      const { word, doubtful } = operands[next] as Operand;
      const rest = fits(word, wanted) ? after(next + 1, matched + 1) : undefined;
      if (rest || !doubtful) return rest;
    }
    return undefined;
  };
  return after(0, 0);
}
