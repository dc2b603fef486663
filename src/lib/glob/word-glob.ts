import { ANY_CHARACTER, ANY_FOLDERS, ANY_TEXT, classOf, either, type Glob, type Part } from "./match.ts";
import { parseGlob, tokenPattern } from "./syntax.ts";

const TOKENS = tokenPattern({ anyFolders: /\*\*\//, stars: /\*+/, class: /\[!?[\w.-]+\]/ });

function parseWildcard(token: string): Part | undefined {
  if (token === "**/") return ANY_FOLDERS;
  if (token.startsWith("*")) return ANY_TEXT;
  if (token === "?") return ANY_CHARACTER;
  return /^\[./.test(token) ? either([classOf(token)], [token]) : undefined;
}

/** A glob over a word that is no path, such as a branch or an operand: `*` matches slashes and dots too. */
export function wordGlob(text: string): Glob {
  // Parentheses make no group here.
  const escaped = text.replace(/\\.|([()])/gs, (written, parenthesis) => (parenthesis ? `\\${written}` : written));
  return { text, parts: parseGlob(escaped, TOKENS, parseWildcard) };
}
