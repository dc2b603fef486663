/** Stands for each character of a code span, backticks included. */
export const CODE = "\uE000";

/** A stretch of prose. `raw` and `plain` have the same length, so that an offset holds for both. */
export interface Sentence {
  /** As it was written. */
  raw: string;
  /** With code spans masked, and emphasis and line breaks made spaces. */
  plain: string;
  /** Where it begins in its block. */
  offset: number;
}

const CODE_SPAN = /(?<!`)(`+)(?!`)[\s\S]{1,1000}?(?<!`)\1(?!`)/g;
/** A longer sentence is cut, since searching it would be slow. */
const MAX_CHARACTERS = 2000;

const FULL_STOP = /(?<!\b(?:e\.g|i\.e|etc|vs|cf))[.!?][*_")\]]*\s+(?![a-z\s])/;
const WIDE_FULL_STOP = /[。！？][*_」）]*\s*/;
/** A line break ends a sentence only where the line is not merely wrapped. */
const BEFORE_AN_ORDER = /(?<=[^、，,:：])\n\s*(?=\**(?:Never|NEVER|Don't|Do not|Do NOT|DO NOT|Always|Avoid|Use)\b)/;
const AFTER_A_JAPANESE_ORDER = /(?<=ない|禁止|こと|さい)\n/;
const END = new RegExp(
  [FULL_STOP, WIDE_FULL_STOP, BEFORE_AN_ORDER, AFTER_A_JAPANESE_ORDER].map(({ source }) => source).join("|"),
  "g",
);

export function toSentence(text: string, offset = 0): Sentence {
  const raw = text.slice(0, MAX_CHARACTERS);
  const plain = masked(raw)
    .replace(/[*\n\t]|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])/gu, (marks) => " ".repeat(marks.length))
    .replaceAll("’", "'");
  return { raw, plain, offset };
}

const masked = (text: string): string => text.replace(CODE_SPAN, (span) => CODE.repeat(span.length));

export function splitSentences(text: string): Sentence[] {
  const starts = [0, ...[...masked(text).matchAll(END)].map((end) => end.index + end[0].length)];
  return starts
    .map((start, index) => toSentence(text.slice(start, starts[index + 1]).trimEnd(), start))
    .filter(({ raw }) => raw !== "");
}

export const sliceSentence = ({ raw, plain, offset }: Sentence, start: number, end?: number): Sentence => ({
  raw: raw.slice(start, end),
  plain: plain.slice(start, end),
  offset: offset + start,
});

/** The cells of a table row. */
export function splitCells(row: Sentence): Sentence[] {
  return [...row.plain.matchAll(/(?<=\|)(?:\\\||[^|])+/g)].map((cell) =>
    sliceSentence(row, cell.index, cell.index + cell[0].length),
  );
}
