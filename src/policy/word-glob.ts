import type { Glob } from "../model/policy.ts";

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const ANY_FOLDERS = /\*\*\//;
const STAR_AND_TEXT_BEFORE_STAR = /\*+([^*{[\\]+)(?=\*(?!\*\/))/;
const STAR = /\*+/;
const CHOICE = /\{[^{}]*,[^{}]*\}/;
const CLASS = /\[!?[\w.-]+\]/;
const CHARACTER = /\\?[\s\S]/;
const PARTS = new RegExp(
  [ANY_FOLDERS, STAR_AND_TEXT_BEFORE_STAR, STAR, CHOICE, CLASS, CHARACTER].map(({ source }) => source).join("|"),
  "g",
);

/** Between two stars the first place that fits is as good as any. Trying the others would take hours on a long word. */
const upToFirst = (regex: string): string => `(?:(?!${regex})[^])*${regex}`;

function partRegex(part: string, between?: string): string {
  if (between) return upToFirst(regexOf(between));
  if (part === "**/") return "(?:[^]*/)?";
  if (part.startsWith("*")) return "[^]*";
  if (part === "?") return "[^]";
  if (part.length <= 2) return escapeRegex(part.slice(-1));
  if (part.startsWith("[")) return `(?:${part.replace("[!", "[^")}|${escapeRegex(part)})`;
  return `(?:${part.slice(1, -1).split(",").map(regexOf).join("|")})`;
}

const regexOf = (text: string): string => text.replace(PARTS, partRegex);

/** A glob over a word that is no path, such as a branch or an operand: `*` matches slashes and dots too. */
export function wordGlob(text: string): Glob {
  return { text, regex: `^${regexOf(text)}$` };
}
