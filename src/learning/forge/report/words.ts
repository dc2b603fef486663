import type { ForgeSettings } from "../state/schema.ts";
import { CHINESE } from "./words/chinese.ts";
import { ENGLISH, type ReportWords } from "./words/english.ts";
import { JAPANESE } from "./words/japanese.ts";

/** The labels for a task's language. A quoted name in another script does not change it. */
export function wordsFor(task: string): ReportWords {
  const count = (pattern: RegExp): number => task.match(pattern)?.length ?? 0;
  const kana = count(/[\p{Script=Hiragana}\p{Script=Katakana}]/gu);
  if (kana + count(/\p{Script=Han}/gu) <= count(/\p{Script=Latin}+/gu)) return ENGLISH;
  return kana ? JAPANESE : CHINESE;
}

/** A forge's labels. Where it goes on from earlier rules, those are its baseline. */
export function wordsOf({ task, from }: ForgeSettings, words = wordsFor(task)): ReportWords {
  if (!from) return words;
  const { baseline, passing, blockerMeans } = words.earlier;
  return {
    ...words,
    withoutRules: baseline.replace(/^./, (first) => first.toUpperCase()),
    withRules: words.final,
    blockerMeans,
    verdicts: { ...words.verdicts, baseline },
    outcomes: { ...words.outcomes, "already-passing": passing },
  };
}

export const whyNoRules = (outcome: string | null): "noRuleNeeded" | "noRuleProven" =>
  outcome === "already-passing" ? "noRuleNeeded" : "noRuleProven";
