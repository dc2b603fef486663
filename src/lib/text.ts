/** On one line, with nothing that a terminal would act on or that would reorder the text around it. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]+/gu, " ");

/** With each run of white space and control characters made one space. */
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** At most `max` characters, with a mark where it was cut. */
export const clip = (text: string, max: number): string =>
  text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;

/** The start and the end of a long text, since a program may explain itself at either. */
export const clipMiddle = (text: string, max: number): string =>
  text.length <= max ? text : `${text.slice(0, max / 2)} … ${text.slice(-max / 2)}`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Such as `a, b, c and 4 more`. */
export const firstFew = (names: string[], max: number): string =>
  names.slice(0, max).join(", ") + (names.length > max ? ` and ${names.length - max} more` : "");

/** The words of a list written in the source. It takes no regular expression, which the hook would have to compile. */
export const wordsIn = (list: string): string[] => list.replaceAll("\n", " ").split(" ").filter(Boolean);

/** As `toISOString`, which loads the time zones first, and so costs the hook a millisecond. */
export function isoTime(date: Date): string {
  const padded = (value: number, length = 2): string => String(value).padStart(length, "0");
  const day = [date.getUTCFullYear(), padded(date.getUTCMonth() + 1), padded(date.getUTCDate())].join("-");
  const time = [date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds()].map((part) => padded(part)).join(":");
  return `${day}T${time}.${padded(date.getUTCMilliseconds(), 3)}Z`;
}

/** Whether a word is one to `max` of the letters a to z. */
export function isShortWord(word: string, max: number): boolean {
  if (word === "" || word.length > max) return false;
  for (const letter of word) if (letter < "a" || letter > "z") return false;
  return true;
}

/** The line, from 1, that holds an offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
