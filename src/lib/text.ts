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

/** The words of a text, split at white space. */
export const wordsIn = (text: string): string[] => text.match(/\S+/g) ?? [];

/** The line, from 1, that holds an offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** `text` without `prefix`, or undefined when it does not start so. */
export const afterPrefix = (prefix: string, text: string | undefined): string | undefined =>
  text?.startsWith(prefix) ? text.slice(prefix.length) : undefined;
