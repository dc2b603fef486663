import { type Document, isMap, isNode, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { messageOf, UserError } from "../lib/errors.ts";
import { withLf } from "../lib/text-file.ts";
import { Fault, type KeyPath } from "./fault.ts";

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

/** A shared list may be used by every rule. Aliases of aliases multiply, and soon pass this. */
const MAX_ALIAS_USES = 10_000;

function dataOf(document: Document): unknown {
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
const LOOKALIKE = /^[\s-]*(?:[\u00A0\u3000]|\w+(?:\uFF1A|:[\u00A0\u3000]))/;

interface SyntaxFault {
  offset: number;
  cause: string;
}

/** The parser takes an unquoted `*.ts` for an alias, and only fails once the data is asked for, with no line. */
function strayAlias(document: Document): SyntaxFault | undefined {
  const anchors = new Set<string | undefined>();
  let fault: SyntaxFault | undefined;
  visit(document, {
    Value: (_, node) => void anchors.add(node.anchor),
    Alias: (_, { source, range }) => {
      if (!anchors.has(source))
        fault ??= { offset: range?.[0] ?? 0, cause: `\`*${source}\` names no anchor. ${QUOTE_HINT}` };
    },
  });
  return fault;
}

function syntaxFault(text: string, document: Document): SyntaxFault | undefined {
  const garbled = text.search(/[\0\uFFFD]/);
  if (garbled >= 0) return { offset: garbled, cause: "This is not UTF-8 text. Save the file as UTF-8." };
  const [error] = [...document.errors, ...document.warnings];
  if (!error) return strayAlias(document);
  const fence = text.search(/^```/m);
  if (fence >= 0) return { offset: fence, cause: "This is a Markdown fence. Remove the lines that start with ```." };
  const cause = error.code === "MULTIPLE_DOCS" ? "A policy is one YAML document; remove this `---`" : error.message;
  return { offset: error.pos[0], cause: `${cause}.${NEEDS_QUOTES.includes(error.code) ? ` ${QUOTE_HINT}` : ""}` };
}

/** The parser may stumble only at the line after such a one, past any comments. */
function lookalikeHint(text: string, line: number): string {
  const lines = text.split("\n", line);
  const before = lines.findLastIndex((each, index) => index < line - 1 && /^\s*[^\s#]/.test(each));
  const odd = [line - 1, before].find((index) => LOOKALIKE.test(lines[index] ?? ""));
  return odd === undefined ? "" : ` Line ${odd + 1} has a no-break or full-width space or colon; type a plain one.`;
}

/** Hands a YAML file's data to `use`. Bad syntax, or a `Fault` from `use`, is an error with the file and line. */
export function readYaml<Result>({ file, text: saved }: Source, use: (data: unknown) => Result): Result {
  // The parser does not end a comment at a lone CR, and would take a whole file for one.
  const text = withLf(saved);
  const lineCounter = new LineCounter();
  const errorAt = (offset: number, cause: string): UserError => {
    const line = Math.max(1, lineCounter.linePos(offset).line);
    return new UserError(`${file}:${line}: ${cause}${lookalikeHint(text, line)}`, 2);
  };
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const fault = syntaxFault(text, document);
  if (fault) throw errorAt(fault.offset, fault.cause);
  try {
    return use(dataOf(document));
  } catch (error) {
    throw errorAt(error instanceof Fault ? (offsetOf(document.contents, error.at) ?? 0) : 0, messageOf(error));
  }
}
