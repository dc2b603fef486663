import type { Glob } from "../model/policy.ts";

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const PARTS = /\*\*\/|\*+|\?|\{[^{}]*,[^{}]*\}|\[!?[\w.-]+\]|\\?[\s\S]/g;

function partRegex(part: string): string {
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
