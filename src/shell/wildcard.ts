import { UNKNOWN } from "../model/unknown.ts";

export const hasWildcard = (word: string): boolean =>
  word.includes("*") || word.includes("?") || (word.includes("[") && word.includes("]"));

/** A shell pattern as a regular expression's source. An unknown part matches anything. */
export const wildcardSource = (pattern: string): string =>
  pattern.replaceAll(UNKNOWN, "*").replace(/\*+|\[[!^]?[\w.-]+\]|[^\w/]/g, (token) => {
    if (token.startsWith("*")) return ".*";
    if (token.length > 1) return token.replace("[!", "[^");
    return token === "?" ? "." : `\\${token}`;
  });

/** Many stars make matching slow, and no real pattern has them. */
const MOST_STARS = 5;

/** A test for whole names. A pattern that cannot be used matches only itself. */
export function wildcard(pattern: string, flags = ""): (name: string) => boolean {
  const source = wildcardSource(pattern);
  try {
    if (source.split(".*").length <= MOST_STARS + 1) {
      const regex = new RegExp(`^${source}$`, `s${flags}`);
      return (name) => regex.test(name);
    }
  } catch {
    // A backwards range such as [z-a].
  }
  return (name) => name === pattern;
}
