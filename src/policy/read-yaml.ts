import { type Document, isMap, isNode, isSeq, LineCounter, parseDocument, visit } from "yaml";
import { messageOf, UserError } from "../model/errors.ts";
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

function dataOf(document: Document): unknown {
  visit(document, {
    // `0777` and `1.10` are words that only look like numbers.
    Scalar: (_, node) => {
      if (typeof node.value === "number" && String(node.value) !== node.source) node.value = node.source;
    },
  });
  return document.toJS() ?? {};
}

const QUOTE_HINT = "Put text in 'single quotes' when it starts with *, !, @ or `, or holds a backslash or `: `.";
const LOOKALIKE = /^[\s-]*(?:[\u00A0\u3000]|\w+(?:\uFF1A|:[\u00A0\u3000]))/;
const LOOKALIKE_HINT = "This line has a no-break or full-width space or colon; type a plain one.";
const NEEDS_QUOTES = ["BAD_DQ_ESCAPE", "BAD_SCALAR_START", "BLOCK_AS_IMPLICIT_KEY", "TAG_RESOLVE_FAILED", "BAD_ALIAS"];

/** Hands a YAML file's data to `use`. Bad syntax, or a `Fault` from `use`, is an error with the file and line. */
export function readYaml<Result>({ file, text: saved }: Source, use: (data: unknown) => Result): Result {
  // The parser does not end a comment at a lone CR, and would take a whole file for one.
  const text = saved.replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const errorAt = (offset: number, cause: string): UserError => {
    const line = Math.max(1, lineCounter.linePos(offset).line);
    const hint = LOOKALIKE.test(text.split("\n")[line - 1] ?? "") ? ` ${LOOKALIKE_HINT}` : "";
    return new UserError(`${file}:${line}: ${cause}${hint}`, 2);
  };
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
  const garbled = text.search(/[\0\uFFFD]/);
  if (garbled >= 0) throw errorAt(garbled, "This is not UTF-8 text. Save the file as UTF-8.");
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const cause = error.code === "MULTIPLE_DOCS" ? "A policy is one YAML document; remove this `---`" : error.message;
    throw errorAt(error.pos[0], `${cause}.${NEEDS_QUOTES.includes(error.code) ? ` ${QUOTE_HINT}` : ""}`);
  }
  visit(document, {
    Alias: (_, alias) => {
      if (!alias.resolve(document))
        throw errorAt(alias.range?.[0] ?? 0, `\`*${alias.source}\` names no anchor. ${QUOTE_HINT}`);
    },
  });
  try {
    return use(dataOf(document));
  } catch (error) {
    throw errorAt(error instanceof Fault ? (offsetOf(document.contents, error.at) ?? 0) : 0, messageOf(error));
  }
}
