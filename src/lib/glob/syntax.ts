import { either, type Part } from "./match.ts";

/** The part that a token stands for, or undefined for one that is only text. */
type ParseWildcard = (token: string) => Part | undefined;

/** A pattern that splits a glob into tokens: the first of `kinds` that fits, or else one character with its backslash. */
export const tokenPattern = (kinds: Record<string, RegExp>): RegExp =>
  new RegExp([...Object.values(kinds), /\\?./].map(({ source }) => source).join("|"), "gs");

/** How many of `*(…)`, `+(…)` and `!(…)` stand inside one another. */
function nestingDepth(part: Part): number {
  if (typeof part === "string") return 0;
  if ("parts" in part) return 1 + Math.max(0, ...part.parts.map(nestingDepth));
  return "options" in part ? Math.max(0, ...part.options.flat().map(nestingDepth)) : 0;
}

function groupPart(opener: string, options: Part[][]): Part {
  const parts = [either(...options)];
  if (opener === "!(") return { kind: "not", parts };
  if (opener === "+(") return { kind: "repeat", parts };
  if (opener === "*(") return either([], [{ kind: "repeat", parts }]);
  return opener === "?(" ? either([], ...options) : either(...options);
}

const isOpener = (token: string): boolean => /^(?:\{|[@?*+!]?\()$/.test(token);

/** The alternatives of the group that opens at `start`, and where it closes. */
function groupAt(tokens: string[], start: number): { options: string[][]; end: number } | undefined {
  const opener = tokens[start] ?? "";
  if (!isOpener(opener)) return undefined;
  const [separator, closer] = opener === "{" ? ",}" : "|)";
  const options: string[][] = [[]];
  let depth = 0;
  for (const [offset, token] of tokens.slice(start + 1).entries()) {
    if (depth === 0 && token === closer) {
      // With nothing to choose between, brackets are part of a name, as in `app/(shop)`.
      return options.length > 1 || opener.length > 1 ? { options, end: start + 1 + offset } : undefined;
    }
    if (depth === 0 && token === separator) options.push([]);
    else options.at(-1)?.push(token);
    if (isOpener(token)) depth++;
    else if (depth > 0 && (token === "}" || token === ")")) depth--;
  }
  return undefined;
}

function parseTokens(tokens: string[], parseWildcard: ParseWildcard): Part[] {
  const parts: Part[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? "";
    const group = groupAt(tokens, at);
    const options = group?.options.map((option) => parseTokens(option, parseWildcard));
    const part = options ? groupPart(token, options) : (parseWildcard(token) ?? token.replace(/^\\(?=.)/s, ""));
    if (typeof part === "string" && typeof parts.at(-1) === "string") parts.push(`${parts.pop()}${part}`);
    else parts.push(part);
    at = group?.end ?? at;
  }
  return parts;
}

/** Reads the groups and the plain text that all globs have, and leaves the wildcards to `parseWildcard`. */
export function parseGlob(text: string, tokens: RegExp, parseWildcard: ParseWildcard): Part[] {
  const parts = parseTokens(text.match(tokens) ?? [], parseWildcard);
  // Each level would multiply the time of a match by the length of the path.
  if (parts.some((part) => nestingDepth(part) > 1)) {
    throw new Error(`\`${text}\` holds one of *(…), +(…) and !(…) inside another. Write it as several globs.`);
  }
  return parts;
}
