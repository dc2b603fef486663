import { parseBlock, parseStatement, parseStatements } from "./parse-statements.ts";
import { literal, parseString, parseVariable, QUOTE } from "./parse-text.ts";
import { NUMBER, ParseFailure, type Scanner } from "./scanner.ts";
import type { Expression } from "./syntax.ts";

const UNARY = /(?:[-–](?:b?not|join|[ic]?split)\b|\+\+|--|[!,+-])/iy;
const CLASS = /\[ *([a-z_][\w.+`]*(?:\[[\w.,[\] ]*?\])*?) *\]/iy;
/** An attribute with arguments, as in `[Parameter(Mandatory)]`. */
const ATTRIBUTE = /\[[\w.]+\((?:'[^']*'|"[^"]*"|[^'"])*?\)\s*\]/y;

/** From the loosest binding to the tightest. */
const OPERATORS = [
  /[-–](?:and|or|xor)\b|\?\?(?!=)|[?:](?=\s)/iy,
  /[-–](?:[ic]?(?:eq|ne|[gl][te]|(?:not)?(?:like|match|contains|in)|replace|split)|join|is(?:not)?|as|b(?:and|x?or)|sh[lr])\b/iy,
  /\+(?!=)|-(?![a-z=])/iy,
  /[*/%](?![=>])/y,
  /-f\b/iy,
  /\.\./y,
];

/** After the opening bracket of `(`, `$(` or `@(`. */
export function parseGroup(scanner: Scanner): Expression {
  const body = parseStatements(scanner);
  scanner.expect(/\)/y);
  return { type: "group", body };
}

function parseTable(scanner: Scanner): Expression {
  const entries = [];
  for (;;) {
    while (scanner.skipLines().take(/;/y));
    if (scanner.take(/\}/y)) return { type: "table", entries };
    const name = scanner.take(/[\p{L}_][\p{L}\w.-]*/uy)?.[0];
    const key = name === undefined ? parseUnary(scanner) : literal(name);
    scanner.skipSpace().expect(/=/y);
    entries.push({ key, value: parseStatement(scanner.skipLines()) });
  }
}

/** A value with no operator: a variable, a string, or something in brackets. */
export function parsePrimary(scanner: Scanner): Expression {
  if (scanner.take(/[$@]?\(/y)) return parseGroup(scanner);
  if (scanner.take(/@\{/y)) return parseTable(scanner);
  if (scanner.next === "{") return parseBlock(scanner);
  if (scanner.sees(QUOTE)) return parseString(scanner);
  return parseVariable(scanner) ?? literal(scanner.expect(NUMBER)[0]);
}

/** After the opening bracket of a method call. */
function parseArguments(scanner: Scanner): Expression[] {
  const args: Expression[] = [];
  while (!scanner.skipLines().take(/\)/y)) {
    if (args.length > 0) scanner.expect(/,/y);
    args.push(parseExpression(scanner.skipLines(), "without commas"));
  }
  return args;
}

/** The members, method calls and indexes after a value that began at `start`. */
export function parseMembers(scanner: Scanner, value: Expression, start: number): Expression {
  let target = value;
  for (;;) {
    if (scanner.take(/\??\[/y)) {
      target = { type: "index", target, index: parseExpression(scanner.skipLines()) };
      scanner.skipLines().expect(/\]/y);
    } else if (scanner.take(/(?:\??\.|::)(?:\r?\n\s*)?(?=[\p{L}_$'"(])/uy)) {
      const word = scanner.take(/[\p{L}\w]+/uy)?.[0];
      const name = word === undefined ? parsePrimary(scanner) : literal(word);
      const args = scanner.take(/\(/y)
        ? parseArguments(scanner)
        : scanner.next === "{" && /^(where|foreach)$/i.test(word ?? "")
          ? [parseBlock(scanner)]
          : undefined;
      target = { type: "member", target, name, args, source: scanner.since(start) };
    } else {
      return target;
    }
  }
}

export function parseUnary(scanner: Scanner): Expression {
  return scanner.nested(() => {
    while (scanner.take(ATTRIBUTE)) scanner.skipLines();
    const start = scanner.position;
    const operator = scanner.take(UNARY)?.[0];
    if (operator)
      return { type: "operation", operator: operator.toLowerCase(), operands: [parseUnary(scanner.skipLines())] };
    const name = scanner
      .take(CLASS)?.[1]
      ?.toLowerCase()
      .replace(/^system\./, "");
    if (name === undefined && scanner.next === "[") throw new ParseFailure();
    if (name !== undefined && scanner.sees(/\s*[$@('"[{]| *-?\d/y)) {
      return { type: "operation", operator: `[${name}]`, operands: [parseUnary(scanner.skipLines())] };
    }
    const value = parseMembers(scanner, name === undefined ? parsePrimary(scanner) : { type: "class", name }, start);
    return scanner.take(/ *(?:\+\+|--)(?! *[\w$(])/y)
      ? { type: "operation", operator: "++", operands: [value] }
      : value;
  });
}

/** Items joined by commas, or the one item alone. */
export function parseList(scanner: Scanner, parseItem: (scanner: Scanner) => Expression): Expression {
  const first = parseItem(scanner);
  const items = [first];
  while (scanner.take(/[ \t]*,/y)) items.push(parseItem(scanner.skipLines()));
  return items.length === 1 ? first : { type: "list", items };
}

export function parseExpression(scanner: Scanner, commas?: "without commas", level = 0): Expression {
  const pattern = OPERATORS[level];
  if (!pattern) return commas ? parseUnary(scanner) : parseList(scanner, parseUnary);
  let left = parseExpression(scanner, commas, level + 1);
  for (let match = scanner.skipSpace().take(pattern); match; match = scanner.skipSpace().take(pattern)) {
    const right = parseExpression(scanner.skipLines(), commas, level + 1);
    left = { type: "operation", operator: match[0].toLowerCase().replace("–", "-"), operands: [left, right] };
  }
  return left;
}
