import * as cues from "./cues.ts";
import { CODE, type Sentence, sliceSentence } from "./sentences.ts";

const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;

/** A list item or cell that is forbidden by where it stands, without the advice that may follow it. */
export const firstClause = (sentence: Sentence): Sentence =>
  sliceSentence(sentence, 0, cues.CLAUSE_END.exec(sentence.plain)?.index);

const endOf = (match: RegExpExecArray): number => match.index + match[0].length;

const clauseAfter = (sentence: Sentence, cue: RegExpExecArray): Sentence =>
  firstClause(sliceSentence(sentence, endOf(cue)));

function clauseBefore(sentence: Sentence, cue: RegExpExecArray): Sentence {
  const head = sliceSentence(sentence, 0, cue.index);
  const start = [...head.plain.matchAll(cues.CLAUSE_START)].at(-1);
  const clause = sliceSentence(head, start ? endOf(start) : 0);
  return cues.ASKS_FOR_IT.test(clause.plain) ? sliceSentence(clause, 0, 0) : clause;
}

/** The parts of a sentence that name what it forbids outright, one for each such word in it. */
export function bannedClauses(sentence: Sentence): Sentence[] {
  const { plain } = sentence;
  const chinese = KANA.test(plain) ? [] : [...plain.matchAll(cues.FORBIDS_NEXT_IN_CHINESE)];
  const next = [...plain.matchAll(cues.FORBIDS_NEXT), ...chinese];
  // 禁止 follows its object in Japanese, and mostly leads it in Chinese.
  const leads = (at: number): boolean => chinese.some(({ index }) => index === at) && plain.includes(CODE, at);
  const last = [...plain.matchAll(cues.FORBIDS_LAST)].filter(({ index }) => !leads(index));
  return [...next.map((cue) => clauseAfter(sentence, cue)), ...last.map((cue) => clauseBefore(sentence, cue))];
}

function contrastedClauses(sentence: Sentence): Sentence[] {
  const { plain } = sentence;
  if (!cues.TELLS_WHAT_TO_USE.test(plain)) return [];
  return [
    ...[...plain.matchAll(cues.CONTRASTS_NEXT)].map((cue) => clauseAfter(sentence, cue)),
    ...[...plain.matchAll(cues.CONTRASTS_LAST)].map((cue) => clauseBefore(sentence, cue)),
  ];
}

/** The parts of a sentence that name what it forbids, or undefined when it is no prohibition. */
export function forbiddenClauses(sentence: Sentence): Sentence[] | undefined {
  const clauses = [...bannedClauses(sentence), ...contrastedClauses(sentence)];
  return clauses.length > 0 || cues.LEAVES_ONE_WAY.test(sentence.plain) ? clauses : undefined;
}
