/** A keyword or name in upper case, a string with its quotes, a sign, or the tokens between a pair of brackets. */
export type Token = string | Token[];

const COMMENT = String.raw`--[^\r\n]*|\/\*(?!!)[^]*?(?:\*\/|$)`;
/** A client's own command, such as psql's `\c app` or SQLite's `.mode csv`, or SQL Server's `GO`. */
const CLIENT_LINE = String.raw`(?<=^|\n)[ \t]{0,40}(?:\.[a-z][^\n]*|go[ \t\r]*(?=\n|$))|\\[^\n;]*`;
const COPIED_ROWS = String.raw`from\s+stdin\s*;[^]*?(?:\n\\\.|$)`;
const ESCAPED_STRING = String.raw`'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'?`;
const STRING = "'[^']*(?:''[^']*)*'?";
const DOLLAR_STRING = String.raw`\$(?<tag>[a-z_]*)\$[^]*?(?:\$\k<tag>\$|$)`;
const QUOTED_NAME = '"[^"]*"?|`[^`]*`?';
const WORD = String.raw`[\w\0\u0080-\uffff@][\w\0\u0080-\uffff$]*`;

// MySQL runs what stands in `/*! … */`, takes `#` for a comment, and lets a backslash escape a quote.
const pattern = (comment: string, string: string): RegExp =>
  new RegExp(
    String.raw`(?<skip>${comment}|\/\*!\d*|\*\/)|(?<end>;|${CLIENT_LINE}|${COPIED_ROWS})|${string}|${DOLLAR_STRING}|${QUOTED_NAME}|${WORD}|[<>!]=|<>|\S`,
    "gi",
  );
const STANDARD = pattern(COMMENT, `e${ESCAPED_STRING}|${STRING}`);
const MYSQL = pattern(`${COMMENT}|#[^\\n]*`, ESCAPED_STRING);

/** Brackets deeper than this are read as if they were not there. */
const MAX_DEPTH = 32;

export const isGroup = (token: Token | undefined): token is Token[] => Array.isArray(token);

/** The statements of a text of SQL. Any text can be read: what is left open ends with its statement or the text. */
export function statementsOf(sql: string, dialect: "standard" | "mysql"): Token[][] {
  let open: Token[][] = [[]];
  const statements = [...open];
  for (const { 0: text, groups } of sql.matchAll(dialect === "mysql" ? MYSQL : STANDARD)) {
    if (groups?.skip) continue;
    if (groups?.end) {
      open = [[]];
      statements.push(...open);
    } else if (text === ")") {
      if (open.length > 1) open.pop();
    } else if (text === "(") {
      if (open.length > MAX_DEPTH) continue;
      const group: Token[] = [];
      open.at(-1)?.push(group);
      open.push(group);
    } else {
      open.at(-1)?.push(text.toUpperCase());
    }
  }
  return statements.filter((tokens) => tokens.length > 0);
}

/** The stretches between each of these words. */
export function splitAt(tokens: Token[], ...words: string[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (!isGroup(token) && words.includes(token)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}

/** Tokens as text to match, with `()` for each bracket, and names without their quotes or tables. */
export const textOf = (tokens: Token[]): string =>
  tokens
    .map((token) => (isGroup(token) ? "()" : token.replace(/^["`](.*)["`]$/s, "$1")))
    .join(" ")
    .replace(/(?<!\S)[A-Z_]\w* \. /g, "");
