import { markdownProse } from "../../lib/markdown.ts";
import { readStart } from "../../lib/read.ts";
import { printable } from "../../lib/text.ts";

const HEAD_BYTES = 16 << 10;
const INLINE_COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
/** Looser than CommonMark: input methods put a wide or no-break space after the `#`. */
const HEADING = /^ {0,3}#{1,6}[^\S\n]+(\S.*)|^(\S.*)\n=+[ \t]*$/m;
/** A word that is set off as a label: `Task: …`, `Task - …`, `[Task] …` or `【Task】…`. */
const LABEL = /^(?:[[【]([^\]】]+)[\]】][:：]?|(.+?)(?:[:：]|\s[-–—]+\s|—))\s*/;

/** The start of a prompt: enough for its heading, whatever the file's size. */
export const readHead = (file: string): string => readStart(file, HEAD_BYTES);

/** The first heading, else the first line of prose, without its stock prefixes. */
export function promptHeading(markdown: string, prefixes: string[]): string {
  const prose = markdownProse(markdown.trimStart()).replace(INLINE_COMMENT, "");
  const found = HEADING.exec(prose);
  const line = found?.[1] ?? found?.[2] ?? /\S.*/.exec(prose)?.[0] ?? "";
  const stock = new Set(prefixes.map((prefix) => prefix.replace(/[:：]\s*$/, "").toLowerCase()));
  let heading = printable(line).normalize().trim().replace(/\s#+$/, "").trimEnd();
  for (let label = LABEL.exec(heading); label; label = LABEL.exec(heading)) {
    const rest = heading.slice(label[0].length);
    if (!rest || !stock.has((label[1] ?? label[2] ?? "").trim().toLowerCase())) break;
    heading = rest;
  }
  return heading;
}

/** The first `length` characters as a reader counts them: an emoji or an accented letter is never split. */
export function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  // A segmenter costs milliseconds to start, and Latin letters, kana and kanji do not join.
  if (/^[ -\u02ff\u3000-\u3029\u3041-\u3096\u30a0-\u9fff]*$/.test(text.slice(0, length + 1))) {
    return text.slice(0, length).trimEnd();
  }
  let count = 0;
  for (const { index } of new Intl.Segmenter().segment(text)) {
    if (count++ === length) return text.slice(0, index).trimEnd();
  }
  return text;
}
