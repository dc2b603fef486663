import { entryOf } from "../../lib/table.ts";
import { parseGroup } from "./parse-expressions.ts";
import { ParseFailure, type Scanner } from "./scanner.ts";
import type { Expression } from "./syntax.ts";

type Parts = (string | Expression)[];

// PowerShell takes typographic quotes for plain ones.
export const QUOTE = /@?['"‘’“”„]/y;
const SINGLE_QUOTED = /['‘’]([^'‘’]*)['‘’]/y;
const DOUBLE_QUOTE = /["“”„]/y;
const VARIABLE = /\$(?:\{([^}]*)\}|((?:\w+:(?!:))?[\p{L}\d_]+|[$?^]))/uy;
// A NUL would pass for an unknown part, so `0 is dropped.
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", "0": "" };

export const literal = (text: string): Expression => ({ type: "text", parts: [text] });

export function parseVariable(scanner: Scanner): Expression | undefined {
  const match = scanner.take(VARIABLE);
  return match ? { type: "variable", name: match[1] ?? match[2] ?? "" } : undefined;
}

/** One piece of text in which `$` and the backtick have their meaning. `plain` matches a run of other characters. */
function parsePart(scanner: Scanner, plain: RegExp): string | Expression {
  if (scanner.take(/\$\(/y)) return parseGroup(scanner);
  const escaped = scanner.take(/`(.)/sy)?.[1];
  if (escaped !== undefined) return entryOf(ESCAPES, escaped) ?? escaped;
  return parseVariable(scanner) ?? (scanner.take(plain) ?? scanner.expect(/./sy))[0];
}

function singleQuoted(scanner: Scanner): string {
  let text = "";
  for (let piece = scanner.take(SINGLE_QUOTED); piece; piece = scanner.take(SINGLE_QUOTED)) {
    text += piece[1];
    if (!scanner.sees(/['‘’]/y)) return text;
    text += "'";
  }
  throw new ParseFailure();
}

function doubleQuoted(scanner: Scanner): Parts {
  const parts: Parts = [];
  scanner.expect(DOUBLE_QUOTE);
  for (;;) {
    if (!scanner.take(DOUBLE_QUOTE)) parts.push(parsePart(scanner, /[^"“”„$`]+/y));
    else if (scanner.take(DOUBLE_QUOTE)) parts.push('"');
    else return parts;
  }
}

function hereString(scanner: Scanner): Parts {
  const [, quote] = scanner.expect(/@(['"])[^\S\n]*(?=\n)/y);
  if (quote === "'") return [scanner.expect(/\n'@|\n(.*?)\r?\n'@/sy)[1] ?? ""];
  const parts: Parts = [];
  if (scanner.take(/\n"@/y)) return parts;
  scanner.position++;
  while (!scanner.take(/\r?\n"@/y)) parts.push(parsePart(scanner, /[^$`\r\n]+/y));
  return parts;
}

function quotedParts(scanner: Scanner): Parts {
  if (scanner.next === "@") return hereString(scanner);
  return scanner.sees(DOUBLE_QUOTE) ? doubleQuoted(scanner) : [singleQuoted(scanner)];
}

export const parseString = (scanner: Scanner): Expression => ({ type: "text", parts: quotedParts(scanner) });

/** What ends a word that is not in quotes. */
export const WORD_END = /[\s;,|&(){}]|`\r?\n|$/y;

/** A word among a command's arguments. It may hold variables and strings, as `--out="$dir\a b"` does. */
export function parseBareWord(scanner: Scanner): Expression {
  const parts: Parts = [];
  while (!scanner.sees(WORD_END)) {
    if (scanner.next !== "@" && scanner.sees(QUOTE)) parts.push(...quotedParts(scanner));
    else parts.push(parsePart(scanner, /[^\s;,|&(){}'"‘’“”„$`]+/y));
  }
  if (parts.length === 0) throw new ParseFailure();
  return { type: "text", parts, bare: true };
}
