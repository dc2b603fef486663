import type { KnownSecret } from "../../analysis/secrets/known.ts";
import { maskOf } from "../../analysis/secrets/mask-text.ts";
import { findTokens } from "../../analysis/secrets/tokens.ts";
import { isObject } from "../../lib/table.ts";

interface Span {
  start: number;
  end: number;
  label: string;
}

/** A value as it is, and as JSON and a URL would spell it. */
const spellingsOf = (value: string): string[] => [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)];

function spansIn(text: string, labels: Map<string, string>): Span[] {
  const spans: Span[] = [];
  for (const [value, label] of labels) {
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length))
      spans.push({ start, end: start + value.length, label });
  }
  for (const { start, value, kind } of findTokens(text)) spans.push({ start, end: start + value.length, label: kind });
  // Of two that start together the longer comes first, and of two that are the same, the one known by name.
  return spans.sort((a, b) => a.start - b.start || b.end - a.end);
}

/** A tool's output, in the same shape, with a mask in place of each secret. `hidden` names what was masked. */
export function maskSecrets(output: unknown, secrets: KnownSecret[]): { output: unknown; hidden: string[] } {
  const labels = new Map<string, string>();
  for (const { value, label } of secrets)
    for (const each of spellingsOf(value)) if (!labels.has(each)) labels.set(each, label);
  const hidden = new Set<string>();

  function maskText(text: string): string {
    let [masked, done] = ["", 0];
    for (const { start, end, label } of spansIn(text, labels)) {
      if (end <= done) continue;
      masked += text.slice(done, start) + maskOf(label);
      done = end;
      hidden.add(label);
    }
    return masked + text.slice(done);
  }

  function mask(value: unknown): unknown {
    if (typeof value === "string") return maskText(value);
    if (Array.isArray(value)) return value.map(mask);
    return isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mask(inner)]))
      : value;
  }

  return { output: mask(output), hidden: [...hidden] };
}
