import { CODE } from "./sentences.ts";

/** The source of a regular expression. In it, § stands for a character of a code span. */
type RegexSource = string;

export const re = String.raw;

const group = (sources: RegexSource[]): RegexSource => `(?:${sources.join("|")})`;

/** Any entry of a list that is parted by commas. A space in an entry stands for any white space. */
export const anyOf = (list: string): RegexSource =>
  group(list.split(",").map((entry) => entry.trim().replaceAll(" ", re`\s+`)));

/** The same, as whole words. */
export const words = (list: string): RegexSource => re`\b${anyOf(list)}\b`;

export const after = (...sources: RegexSource[]): RegexSource => `(?<=${sources.join("|")})`;
export const notAfter = (...sources: RegexSource[]): RegexSource => `(?<!${sources.join("|")})`;
export const notBefore = (...sources: RegexSource[]): RegexSource => `(?!${sources.join("|")})`;

/** Finds the first of these in a text, in either case. */
export const first = (...sources: RegexSource[]): RegExp => new RegExp(group(sources).replaceAll("§", CODE), "iu");

/** Finds all of them, with `matchAll`. */
export const every = (...sources: RegexSource[]): RegExp => new RegExp(first(...sources), "giu");
