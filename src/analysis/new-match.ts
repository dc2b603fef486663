import type { TextChange } from "../core/rule.ts";
import { lineAt } from "../lib/text.ts";

export interface NewMatch {
  /** In the new text, from 1. */
  line: number;
  /** The start of what matched, fit for a message. */
  text: string;
}

const MAX_SHOWN = 80;

function countOf(pattern: RegExp, text: string): number {
  let count = 0;
  for (const _ of text.matchAll(pattern)) count++;
  return count;
}

/** Where two texts start to differ, and how long their common end is. */
function changedSpan({ before, after }: TextChange): { start: number; tail: number } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { start, tail };
}

/** The matches that touch a span, each with the text around it on its line, by which a moved one is known again. */
function* matchesIn(text: string, pattern: RegExp, start: number, tail: number) {
  for (const { 0: matched, index } of text.matchAll(pattern)) {
    if (index > text.length - tail) return;
    if (index + matched.length < start) continue;
    const lead = text.slice(Math.max(0, index - MAX_SHOWN), index).replace(/^.*\n/s, "");
    const rest = text.slice(index, index + MAX_SHOWN).replace(/\n.*/s, "");
    yield { matched, index, context: (lead + rest).trim() };
  }
}

function firstUnseen({ before, after }: TextChange, pattern: RegExp, start: number, tail: number) {
  const seen = new Map<string, number>();
  for (const { context } of matchesIn(before, pattern, start, tail)) seen.set(context, (seen.get(context) ?? 0) + 1);
  for (const match of matchesIn(after, pattern, start, tail)) {
    const left = seen.get(match.context);
    if (!left) return match;
    seen.set(match.context, left - 1);
  }
  return undefined;
}

/** The match to blame when a change leaves more matches of a global pattern than it found. */
export function newMatch(change: TextChange, pattern: RegExp): NewMatch | undefined {
  const count = countOf(pattern, change.after);
  if (count === 0 || count <= countOf(pattern, change.before)) return undefined;
  const { start, tail } = changedSpan(change);
  // A lookaround can make a match out of text that did not change.
  const { matched = "", index = 0 } =
    firstUnseen(change, pattern, start, tail) ?? firstUnseen(change, pattern, 0, 0) ?? {};
  const text = matched.trim();
  return {
    line: lineAt(change.after, index + (text ? matched.indexOf(text) : 0)),
    text: text.slice(0, MAX_SHOWN).replace(/\s+/g, " "),
  };
}
