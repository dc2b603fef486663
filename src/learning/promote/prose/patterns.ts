import { CODE } from "./sentences.ts";

/** The source of a regular expression. In it, § stands for a character of a code span. */
type Source = string;

export const re = String.raw;

const group = (sources: Source[]): Source => `(?:${sources.join("|")})`;

/** Any entry of a list that is parted by commas. A space in an entry stands for any white space. */
export const anyOf = (list: string): Source =>
  group(list.split(",").map((entry) => entry.trim().replaceAll(" ", re`\s+`)));

/** The same, as whole words. */
export const words = (list: string): Source => re`\b${anyOf(list)}\b`;

export const after = (...sources: Source[]): Source => `(?<=${sources.join("|")})`;
export const notAfter = (...sources: Source[]): Source => `(?<!${sources.join("|")})`;
export const notBefore = (...sources: Source[]): Source => `(?!${sources.join("|")})`;

/** Finds the first of these in a text, in either case. */
export const first = (...sources: Source[]): RegExp => new RegExp(group(sources).replaceAll("§", CODE), "iu");

/** Finds all of them, with `matchAll`. */
export const every = (...sources: Source[]): RegExp => new RegExp(first(...sources), "giu");
