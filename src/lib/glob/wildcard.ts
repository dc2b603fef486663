import { UNKNOWN } from "../../core/unknown.ts";
import {
  ANY_BUT_SLASH,
  ANY_CHARACTER,
  ANY_FOLDERS,
  ANY_NAME,
  ANY_TEXT,
  classOf,
  fitsGlob,
  type Part,
} from "./match.ts";

export const hasWildcard = (word: string): boolean =>
  word.includes("*") || word.includes("?") || (word.includes("[") && word.includes("]"));

interface Options {
  ignoreCase?: boolean;
  /** Only `**` crosses folders, as in git's config. */
  byFolder?: boolean;
}

const TOKEN = /\*\*\/|\*+|\[[!^]?[\w.-]+\]|[?[]|[^*?[]+/g;

function partsOf(token: string, byFolder: boolean): Part[] {
  if (token === "**/") return byFolder ? [ANY_FOLDERS] : [ANY_TEXT, "/"];
  if (token.startsWith("*")) return [byFolder && token === "*" ? ANY_NAME : ANY_TEXT];
  if (token === "?") return [byFolder ? ANY_BUT_SLASH : ANY_CHARACTER];
  return [token.startsWith("[") && token !== "[" ? classOf(token) : token];
}

/** A shell pattern as a test for whole names. An unknown part matches anything. */
export function wildcard(pattern: string, { ignoreCase, byFolder = false }: Options = {}): (name: string) => boolean {
  const folded = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  const tokens = folded(pattern).replaceAll(UNKNOWN, "*").match(TOKEN) ?? [];
  const parts = tokens.flatMap((token) => partsOf(token, byFolder));
  return (name) => fitsGlob(parts, folded(name));
}
