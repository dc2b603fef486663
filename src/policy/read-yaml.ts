import { type Document, isMap, isNode, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { messageOf, UserError } from "../lib/errors.ts";
import { withLf } from "../lib/text-file.ts";
import { type KeyPath, ValueError } from "./value-error.ts";

export interface Source {
  file: string;
  text: string;
}

/** Where the value at this path is written, or else the nearest one above it. */
function offsetOf(node: unknown, [key, ...rest]: KeyPath): number | undefined {
  if (key === undefined) return undefined;
  const pair = isMap(node) ? node.items.find((each) => String(each.key) === String(key)) : undefined;
  const value = isSeq(node) ? node.items[Number(key)] : pair?.value;
  const start = pair?.key ?? value;
  return offsetOf(value, rest) ?? (isNode(start) ? start.range?.[0] : undefined);
}

/** A shared list may be used by every rule. Aliases of aliases multiply, and soon pass this limit. */
const MAX_ALIAS_USES = 10_000;

function toData(document: Document): unknown {
  visit(document, {
    // `0777` and `1.10` are words that only look like numbers.
    Scalar: (_, node) => {
      if (typeof node.value === "number" && String(node.value) !== node.source) node.value = node.source;
    },
  });
  return document.toJS({ maxAliasCount: MAX_ALIAS_USES }) ?? {};
}

const QUOTE_HINT = "Put text in 'single quotes' when it starts with *, !, @ or `, or holds a backslash or `: `.";
const NEEDS_QUOTES = ["BAD_DQ_ESCAPE", "BAD_SCALAR_START", "BLOCK_AS_IMPLICIT_KEY", "TAG_RESOLVE_FAILED", "BAD_ALIAS"];
const INDENT_HINT = "Check the indentation: the keys of one rule must start in the same column.";
const BAD_INDENT = /without - indicator/;
const LOOKALIKE = /^[\s-]*(?:[\u00A0\u3000]|\w+(?:\uFF1A|:[\u00A0\u3000]))/;

interface SyntaxProblem {
  offset: number;
  cause: string;
}

/** The parser takes an unquoted `*.ts` for an alias, and only fails once the data is asked for, with no line. */
function findStrayAlias(document: Document): SyntaxProblem | undefined {
  const anchors = new Set<string | undefined>();
  let problem: SyntaxProblem | undefined;
  visit(document, {
    Value: (_, node) => void anchors.add(node.anchor),
    Alias: (_, { source, range }) => {
      if (!anchors.has(source))
        problem ??= { offset: range?.[0] ?? 0, cause: `\`*${source}\` names no anchor. ${QUOTE_HINT}` };
    },
  });
  return problem;
}

function findSyntaxProblem(text: string, document: Document): SyntaxProblem | undefined {
  const garbled = text.search(/[\0\uFFFD]/);
  if (garbled >= 0) return { offset: garbled, cause: "This is not UTF-8 text. Save the file as UTF-8." };
  const [error] = [...document.errors, ...document.warnings];
  if (!error) return findStrayAlias(document);
  const fence = text.search(/^```/m);
  if (fence >= 0) return { offset: fence, cause: "This is a Markdown fence. Remove the lines that start with ```." };
  const cause = error.code === "MULTIPLE_DOCS" ? "A policy is one YAML document; remove this `---`" : error.message;
  const hint = NEEDS_QUOTES.includes(error.code) ? QUOTE_HINT : BAD_INDENT.test(cause) ? INDENT_HINT : "";
  return { offset: error.pos[0], cause: `${cause}. ${hint}`.trimEnd() };
}

/** Points to a look-alike space or colon. The parser may only fail at the next line that is no comment. */
function lookalikeHint(text: string, line: number): string {
  const lines = text.split("\n", line);
  const before = lines.findLastIndex((each, index) => index < line - 1 && /^\s*[^\s#]/.test(each));
  const odd = [line - 1, before].find((index) => LOOKALIKE.test(lines[index] ?? ""));
  return odd === undefined ? "" : ` Line ${odd + 1} has a no-break or full-width space or colon; type a plain one.`;
}

/** Hands a YAML file's data to `use`. Bad syntax, or a `ValueError` from `use`, is an error with the file and line. */
export function readYaml<Result>({ file, text: saved }: Source, use: (data: unknown) => Result): Result {
  // The parser does not end a comment at a lone CR, and would take a whole file for one comment.
  const text = withLf(saved);
  const lineCounter = new LineCounter();
  const errorAt = (offset: number, cause: string): UserError => {
    const line = Math.max(1, lineCounter.linePos(offset).line);
    return new UserError(`${file}:${line}: ${cause}${lookalikeHint(text, line)}`, 2);
  };
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const problem = findSyntaxProblem(text, document);
  if (problem) throw errorAt(problem.offset, problem.cause);
  try {
    return use(toData(document));
  } catch (error) {
    throw errorAt(error instanceof ValueError ? (offsetOf(document.contents, error.at) ?? 0) : 0, messageOf(error));
  }
}
