import { splitWords } from "../windows/words.ts";
import { parseExpression, parseList, parseMembers, parsePrimary } from "./parse-expressions.ts";
import { parseStatement } from "./parse-statements.ts";
import { literal, parseBareWord, parseVariable, QUOTE, WORD_END } from "./parse-text.ts";
import { NUMBER, type Scanner } from "./scanner.ts";
import type { Expression, Parameter, Redirect, Stage, Statement } from "./syntax.ts";

const STARTS_EXPRESSION = new RegExp(`[$@({['"‘’“”„!,+]|-|${NUMBER.source}(?![.:/-][a-z])`, "iy");
const COMMAND_END = /[\n;|&)}]|$/y;
const PARAMETER = /[-–—]([\p{L}_?][\p{L}\w?-]*)(?:(:)|(?=[\s;|&(){}]|$))/uy;

function parseArgument(scanner: Scanner): Expression {
  const start = scanner.position;
  const splatted = scanner.take(/@(\w+)(?=[\s;|&)}]|$)/y)?.[1];
  if (splatted) return { type: "variable", name: splatted, splat: true };
  if (scanner.sees(QUOTE) || scanner.sees(/[$@]?\(|@?\{/y)) return parseMembers(scanner, parsePrimary(scanner), start);
  // A variable stands for its value only if no more text follows it, as there does in `$HOME\notes`.
  const variable = parseVariable(scanner);
  if (variable && (scanner.sees(WORD_END) || scanner.sees(/\.[\p{L}_]|\[|::|>/uy)))
    return parseMembers(scanner, variable, start);
  scanner.position = start;
  return parseBareWord(scanner);
}

function parseRedirect(scanner: Scanner, redirects: Redirect[]): boolean {
  if (scanner.take(/[\d*]>&\d/y)) return true;
  const [, stream, operator] = scanner.take(/([\d*]?)(>>?)/y) ?? [];
  if (!operator) return false;
  redirects.push({
    append: operator === ">>",
    output: !/[2-6]/.test(stream ?? ""),
    target: parseArgument(scanner.skipSpace()),
  });
  return true;
}

function parseCommand(scanner: Scanner): Stage {
  const start = scanner.position;
  const name = scanner.take(/&|\.(?=[\s$'"({])/y) ? parseArgument(scanner.skipSpace()) : parseBareWord(scanner);
  const args: (Expression | Parameter)[] = [];
  const redirects: Redirect[] = [];
  let end = scanner.position;
  scanner.openCommands++;
  while (!scanner.skipSpace().sees(COMMAND_END)) {
    if (scanner.openCommands === 1) scanner.lastArgument = end;
    // After `--%`, the rest of the line goes to the program as it stands.
    const verbatim = scanner.take(/--%([^\n|]*)/y)?.[1];
    const parameter = verbatim === undefined && scanner.take(PARAMETER);
    if (verbatim !== undefined) {
      args.push(...splitWords(verbatim).map(literal));
    } else if (parameter) {
      const value = parameter[2] ? parseList(scanner.skipSpace(), parseArgument) : undefined;
      args.push({ type: "parameter", name: parameter[1] ?? "", value });
    } else if (!parseRedirect(scanner, redirects) && !scanner.take(/,/y)) {
      args.push(parseList(scanner, parseArgument));
    }
    end = scanner.position;
  }
  scanner.openCommands--;
  return { type: "command", name, args, redirects, source: scanner.source.slice(start, end) };
}

function parseStage(scanner: Scanner): Stage {
  if (!scanner.sees(STARTS_EXPRESSION)) return parseCommand(scanner);
  const start = scanner.position;
  const value = parseExpression(scanner);
  const redirects: Redirect[] = [];
  while (parseRedirect(scanner.skipSpace(), redirects));
  return { type: "expression", value, redirects, source: scanner.since(start) };
}

function parsePipeline(scanner: Scanner): Statement {
  const first = parseStage(scanner);
  const operator = first.type === "expression" && scanner.take(/(?:[-+*/%]|\?\?)?=/y)?.[0];
  if (operator)
    return { type: "assignment", target: first.value, operator, value: parseStatement(scanner.skipLines()) };
  const stages = [first];
  while (scanner.takeAfterLines(/\|(?!\|)/y)) stages.push(parseStage(scanner.skipLines()));
  return { type: "pipeline", stages };
}

/** A pipeline or an assignment, with all that `&&` and `||` join to it. */
export function parseChain(scanner: Scanner): Statement {
  const first = parsePipeline(scanner);
  const steps = [first];
  const operators: string[] = [];
  for (let match = scanner.take(/&&|\|\|/y); match; match = scanner.take(/&&|\|\|/y)) {
    operators.push(match[0]);
    steps.push(parsePipeline(scanner.skipLines()));
  }
  const body: Statement = steps.length === 1 ? first : { type: "chain", steps, operators };
  return scanner.take(/&/y) ? { type: "background", body } : body;
}
