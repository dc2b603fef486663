import { CODE } from "./sentences.ts";

/** The source of a regular expression. In it, § stands for a character of a code span. */
type RegexSource = string;

export const re = String.raw;

const group = (sources: RegexSource[]): RegexSource => `(?:${sources.join("|")})`;

/** Matches any entry of a comma-separated list. A space in an entry stands for any white space. */
export const anyOf = (list: string): RegexSource =>
  group(list.split(",").map((entry) => entry.trim().replaceAll(" ", re`\s+`)));

/** Like `anyOf`, but matches whole words only. */
export const words = (list: string): RegexSource => re`\b${anyOf(list)}\b`;

export const after = (...sources: RegexSource[]): RegexSource => `(?<=${sources.join("|")})`;
export const notAfter = (...sources: RegexSource[]): RegexSource => `(?<!${sources.join("|")})`;
export const notBefore = (...sources: RegexSource[]): RegexSource => `(?!${sources.join("|")})`;

/** A case-insensitive expression that finds the first of these patterns. */
export const first = (...sources: RegexSource[]): RegExp => new RegExp(group(sources).replaceAll("§", CODE), "iu");

/** Like `first`, but finds every match with `matchAll`. */
export const every = (...sources: RegexSource[]): RegExp => new RegExp(first(...sources), "giu");
