import { LimitError } from "./frame.ts";

// Marks for the braces and commas that were not quoted, so that expansion can come after the rest.
const [OPEN, COMMA, CLOSE] = ["\uE000", "\uE001", "\uE002"] as const;
const MARKS: Record<string, string> = { "{": OPEN, ",": COMMA, "}": CLOSE };
const INNERMOST = /\uE000([^\uE000\uE002]*)\uE002/;
const MAX_WORDS = 4096;
const MAX_IN_RANGE = 16;
const MAX_CHOICES = 64;

export const markBraces = (unquoted: string): string =>
  unquoted.replace(/\\(.)|[{,}]/gs, (found, escaped) => escaped ?? MARKS[found]);

/** A long range stands as its two ends: no rule tells the numbers between them apart. */
function range(body: string): string[] | undefined {
  const ends = /^(-?\d+)\.\.(-?\d+)(?:\.\.-?\d+)?$|^([a-z])\.\.([a-z])$/i.exec(body);
  if (!ends) return undefined;
  const [from = "", to = ""] = ends[1] ? [ends[1], ends[2]] : [ends[3], ends[4]];
  const count = Number(to) - Number(from) + 1;
  return count > 0 && count <= MAX_IN_RANGE
    ? Array.from({ length: count }, (_, index) => String(Number(from) + index).padStart(from.length, "0"))
    : [from, to];
}

/** The words that a word with marked braces stands for. */
export function expandBraces(word: string, spend: (work: number) => void): string[] {
  const words = new Set<string>();
  const pending = [word];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    spend(next.length);
    const group = INNERMOST.exec(next);
    if (!group) {
      words.add(next.replaceAll(OPEN, "{").replaceAll(COMMA, ",").replaceAll(CLOSE, "}"));
      if (words.size > MAX_WORDS) throw new LimitError(`expands braces to more than ${MAX_WORDS} words`);
      continue;
    }
    const [whole, body = ""] = group;
    const choices = body.includes(COMMA) ? body.split(COMMA) : (range(body) ?? [`{${body}}`]);
    const [head, tail] = [next.slice(0, group.index), next.slice(group.index + whole.length)];
    for (const choice of choices.toReversed()) pending.push(head + choice + tail);
  }
  return [...words];
}

/** The patterns that a search tool's own `*.{a,b}` stands for. Only the first group is opened. */
export function choicesOf(pattern: string): string[] {
  const [open, close] = [pattern.indexOf("{"), pattern.indexOf("}")];
  if (open < 0 || close < open) return [pattern];
  const choices = pattern.slice(open + 1, close).split(",", MAX_CHOICES);
  return choices.map((choice) => pattern.slice(0, open) + choice + pattern.slice(close + 1));
}
