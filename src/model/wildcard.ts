import { UNKNOWN } from "./unknown.ts";

export const hasWildcard = (word: string): boolean =>
  word.includes("*") || word.includes("?") || (word.includes("[") && word.includes("]"));

interface Options {
  ignoreCase?: boolean;
  /** Only `**` crosses folders, as in git's config. */
  byFolder?: boolean;
}

const TOKEN = /\*\*\/|\*+|\[[!^]?[\w.-]+\]|[^\w/]/g;
const BY_FOLDER: Record<string, string> = { "**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]" };
/** Many stars make matching slow, and no real pattern has them. */
const MOST_STARS = 5;

function sourceOf(token: string): string {
  if (token.startsWith("*")) return token.endsWith("/") ? ".*/" : ".*";
  if (token.length > 1) return token.replace("[!", "[^");
  return token === "?" ? "." : `\\${token}`;
}

/** A shell pattern as a test for whole names. An unknown part matches anything, and a bad pattern only itself. */
export function wildcard(pattern: string, { ignoreCase, byFolder }: Options = {}): (name: string) => boolean {
  const stars = pattern.replaceAll(UNKNOWN, "*");
  const source = stars.replace(TOKEN, (token) => (byFolder && BY_FOLDER[token]) || sourceOf(token));
  try {
    if (stars.split(/\*+/).length <= MOST_STARS + 1) {
      const regex = new RegExp(`^${source}$`, ignoreCase ? "si" : "s");
      return (name) => regex.test(name);
    }
  } catch {
    // A backwards range such as [z-a].
  }
  return (name) => name === pattern;
}
