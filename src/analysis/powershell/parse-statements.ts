import { byName } from "../../lib/table.ts";
import { parseExpression, parsePrimary, parseUnary } from "./parse-expressions.ts";
import { parseChain } from "./parse-pipelines.ts";
import { parseBareWord, parseString, QUOTE } from "./parse-text.ts";
import { ParseFailure, Scanner } from "./scanner.ts";
import type { Expression, ScriptBlock, Statement } from "./syntax.ts";

type Parse = (scanner: Scanner) => Statement;

const KEYWORD = /(?::\w+\s+)?([a-z]+)(?=[\s;({})]|$)/iy;
const PARAM = /(?:\[\w+\([^()]*\)\]\s*)*param\s*(?=\()/iy;

const bodyOf = (scanner: Scanner): Statement[] => parseBlock(scanner.skipLines()).body;
const asStatement = (value: Expression): Statement => ({
  type: "pipeline",
  stages: [{ type: "expression", value, redirects: [], source: "" }],
});

/** The statements in round brackets after `if`, `for` and their like. */
function parseCondition(scanner: Scanner): Statement[] {
  scanner.skipLines().expect(/\(/y);
  const tests = parseStatements(scanner);
  scanner.expect(/\)/y);
  return tests;
}

const parseIf: Parse = (scanner) => {
  const tests: Statement[] = [];
  const bodies: Statement[][] = [];
  do {
    tests.push(...parseCondition(scanner));
    bodies.push(bodyOf(scanner));
  } while (scanner.takeAfterLines(/elseif\b/iy));
  return { type: "branches", tests, bodies: [...bodies, scanner.takeAfterLines(/else\b/iy) ? bodyOf(scanner) : []] };
};

const parseForeach: Parse = (scanner) => {
  const [, variable = ""] = scanner.skipLines().expect(/\(\s*\$(\w+)\s+in\b/iy);
  const source = parseChain(scanner.skipLines());
  scanner.skipLines().expect(/\)/y);
  return { type: "foreach", variable, source, body: bodyOf(scanner) };
};

const parseDo: Parse = (scanner) => {
  const body = bodyOf(scanner);
  scanner.skipLines().expect(/while|until/iy);
  return { type: "sequence", body: [...body, { type: "branches", tests: parseCondition(scanner), bodies: [[]] }] };
};

/** `switch -File` goes through the lines of a file, as a loop over `[IO.File]::ReadLines` does. */
const linesOf = (file: Expression): Expression => ({
  type: "member",
  target: { type: "class", name: "io.file" },
  name: { type: "text", parts: ["ReadLines"] },
  args: [file],
  source: "switch -File",
});

const parseSwitch: Parse = (scanner) => {
  const label = (): Expression => (scanner.sees(/[$@({'"]/y) ? parsePrimary(scanner) : parseBareWord(scanner));
  const tests: Statement[] = [];
  const subjects: Expression[] = [];
  while (!scanner.skipLines().take(/\{/y)) {
    subjects.push(scanner.take(/[-–—―]f(?:ile?|i)?\b\s*/iy) ? linesOf(label()) : label());
  }
  const bodies: Statement[][] = [[]];
  while (!scanner.skipLines().take(/\}/y)) {
    if (scanner.take(/;/y)) continue;
    const test = label();
    tests.push(...(test.type === "block" ? test.body : [asStatement(test)]));
    bodies.push(bodyOf(scanner));
  }
  return { type: "switch", subject: { type: "list", items: subjects }, cases: { type: "branches", tests, bodies } };
};

const parseTry: Parse = (scanner) => {
  const body = bodyOf(scanner);
  const bodies: Statement[][] = [[]];
  while (scanner.takeAfterLines(/catch\b[^{]*/iy)) bodies.push(bodyOf(scanner));
  const last = scanner.takeAfterLines(/finally\b/iy) ? bodyOf(scanner) : [];
  return { type: "sequence", body: [...body, { type: "branches", tests: [], bodies }, ...last] };
};

const parseFunction: Parse = (scanner) => {
  const [, name = ""] = scanner.skipLines().expect(/(?:\w+:)?([^\s({]+)/y);
  const listed = scanner.skipLines().next === "(" ? parseParameters(scanner) : [];
  const block = parseBlock(scanner.skipLines());
  return { type: "function", name, block: { ...block, parameters: [...listed, ...block.parameters] } };
};

/** A class or an enum is passed over. Nothing in it runs where it is declared. */
const skipDeclaration: Parse = (scanner) => {
  scanner.expect(/[^{]*\{/y);
  for (let open = 1; open > 0; ) {
    if (scanner.skipLines().sees(QUOTE)) parseString(scanner);
    else if (scanner.take(/\{/y)) open++;
    else if (scanner.take(/\}/y)) open--;
    else scanner.expect(/./sy);
  }
  return { type: "sequence", body: [] };
};

const STATEMENTS = byName<Parse>({
  if: parseIf,
  foreach: parseForeach,
  "for while": (scanner) => ({ type: "branches", tests: parseCondition(scanner), bodies: [bodyOf(scanner), []] }),
  do: parseDo,
  "class enum": skipDeclaration,
  switch: parseSwitch,
  try: parseTry,
  trap: (scanner) => ({ type: "branches", tests: [], bodies: [scanner.take(/[^{]*/y) ? bodyOf(scanner) : [], []] }),
  "function filter": parseFunction,
  "begin process end clean": (scanner) => ({ type: "sequence", body: bodyOf(scanner) }),
  "return exit throw break continue": (scanner) => ({
    type: "leave",
    value: scanner.skipSpace().sees(/[\n;)}]|$/y) ? undefined : parseChain(scanner),
  }),
});

export function parseStatement(scanner: Scanner): Statement {
  return scanner.nested(() => {
    const start = scanner.position;
    const parse = STATEMENTS.get(scanner.take(KEYWORD)?.[1]?.toLowerCase() ?? "");
    if (parse) return parse(scanner);
    scanner.position = start;
    return parseChain(scanner);
  });
}

/** A pipeline must end its line, or be followed by `;`. A statement that ends in a block need not. */
function parseWholeStatement(scanner: Scanner): Statement {
  const statement = parseStatement(scanner);
  if (statement.type === "pipeline" && !scanner.skipSpace().sees(/[\n;)}]|$/y)) throw new ParseFailure();
  return statement;
}

function atStatement(scanner: Scanner): boolean {
  while (scanner.skipLines().take(/;/y));
  return scanner.next !== "";
}

/** Statements up to a closing bracket, which is left to the caller. */
export function parseStatements(scanner: Scanner): Statement[] {
  const statements: Statement[] = [];
  while (atStatement(scanner) && !scanner.sees(/[)}]/y)) statements.push(parseWholeStatement(scanner));
  return statements;
}

function parseParameters(scanner: Scanner): ScriptBlock["parameters"] {
  const parameters: ScriptBlock["parameters"] = [];
  scanner.expect(/\(/y);
  while (!scanner.skipLines().take(/\)/y)) {
    let declared = parseUnary(scanner);
    while (declared.type === "operation" && declared.operands[0]) declared = declared.operands[0];
    if (declared.type !== "variable") throw new ParseFailure();
    const fallback = scanner.skipLines().take(/=/y)
      ? parseExpression(scanner.skipLines(), "without commas")
      : undefined;
    parameters.push({ name: declared.name, fallback });
    scanner.skipLines().take(/,/y);
  }
  return parameters;
}

const parseParam = (scanner: Scanner): ScriptBlock["parameters"] =>
  scanner.skipLines().take(PARAM) ? parseParameters(scanner) : [];

export function parseBlock(scanner: Scanner): ScriptBlock {
  scanner.expect(/\{/y);
  const block: ScriptBlock = { type: "block", parameters: parseParam(scanner), body: parseStatements(scanner) };
  scanner.expect(/\}/y);
  return block;
}

function parseUntilBroken(scanner: Scanner): { script: ScriptBlock; brokenAt?: number } {
  const script: ScriptBlock = { type: "block", parameters: [], body: [] };
  let start = 0;
  try {
    script.parameters = parseParam(scanner);
    while (atStatement(scanner)) {
      start = scanner.position;
      script.body.push(parseWholeStatement(scanner));
    }
    return { script };
  } catch (error) {
    if (!(error instanceof ParseFailure)) throw error;
    return { script, brokenAt: start };
  }
}

/** A whole script. Where it stops parsing, the last command keeps its arguments so far, and the rest is `unparsed`. */
export function parsePowerShell(source: string): { script: ScriptBlock; unparsed?: string } {
  const scanner = new Scanner(source);
  const { script, brokenAt } = parseUntilBroken(scanner);
  if (brokenAt === undefined) return { script };
  const start = parseUntilBroken(new Scanner(source.slice(brokenAt, scanner.lastArgument)));
  script.body.push(...start.script.body);
  return {
    script,
    unparsed: source.slice(start.brokenAt === undefined ? Math.max(brokenAt, scanner.lastArgument) : brokenAt),
  };
}
