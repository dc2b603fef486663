import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Json } from "../../clients/protocol/setup.ts";
import { lineAt } from "../../lib/text.ts";
import { lineEnding } from "../../lib/text-file.ts";

// Edits of JSON text that touch nothing but the value concerned, so that `remove` exactly undoes `append`.
// jsonc-parser's own `modify` reformats the neighbouring lines, which could not be undone.

export type JsonPath = (string | number)[];

const CAUSES: Record<string, string> = {
  InvalidCommentToken: "comments are not allowed",
  InvalidSymbol: "this is not JSON",
  PropertyNameExpected: "a name in double quotes is expected, or the comma before it is one too many",
  ValueExpected: "a value is expected, or the comma before it is one too many",
};

/** Why the text is not a JSON object, with the line. */
export function syntaxFault(text: string, comments = false): string | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: !comments });
  const [first] = errors;
  if (!first) return root?.type === "object" ? undefined : "line 1: the settings must be one JSON object";
  const code = printParseErrorCode(first.error);
  return `line ${lineAt(text, first.offset)}: ${CAUSES[code] ?? code.replace(/\B[A-Z]/g, " $&").toLowerCase()}`;
}

/** An edit looks up many paths in one text. */
let parsed: { text: string; root: Node | undefined } | undefined;

/** The node at a path. Of two equal keys the last counts, as it does for the clients. */
export function nodeAt(text: string, at: JsonPath): Node | undefined {
  if (parsed?.text !== text) parsed = { text, root: parseTree(text) };
  return at.reduce<Node | undefined>((node, step) => {
    if (typeof step === "number") return node?.type === "array" ? node.children?.[step] : undefined;
    if (node?.type !== "object") return undefined;
    return node.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
  }, parsed.root);
}

const endOf = (node: Node): number => node.offset + node.length;

/** What stands between a list's or an object's brackets. */
export const insideOf = (text: string, node: Node): string => text.slice(node.offset + 1, endOf(node) - 1);

export const withInside = (text: string, node: Node, inside: string): string =>
  text.slice(0, node.offset + 1) + inside + text.slice(endOf(node) - 1);

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

const unitOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";

/** A value laid out like the rest of the file, to start on a line with this indent. */
const laidOut = (text: string, value: Json, indent: string): string =>
  JSON.stringify(value, null, unitOf(text)).replaceAll("\n", lineEnding(text) + indent);

export const replace = (text: string, node: Node, value: Json): string =>
  text.slice(0, node.offset) + laidOut(text, value, indentAt(text, node.offset)) + text.slice(endOf(node));

/** Lays out a list or object with one member on each line. */
export function onOwnLines(text: string, container: Node): string {
  const newLine = lineEnding(text) + indentAt(text, container.offset);
  const members = container.children?.map(
    (member) => newLine + unitOf(text) + text.slice(member.offset, endOf(member)),
  );
  return withInside(text, container, members?.join(",") + newLine);
}

/** Adds a last member to a list, or with `key` to an object. */
export function append(text: string, container: Node, value: Json, key?: string): string {
  const eol = lineEnding(text);
  const outer = indentAt(text, container.offset);
  const inside = insideOf(text, container);
  const last = container.children?.at(-1);
  const indent = last && inside.includes("\n") ? indentAt(text, last.offset) : outer + unitOf(text);
  const name = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const member = eol + indent + name + laidOut(text, value, indent);
  const kept = inside.trimEnd();
  if (!last) return withInside(text, container, kept + member + eol + outer);
  const comma = endOf(last) - container.offset - 1;
  return withInside(
    text,
    container,
    `${kept.slice(0, comma)},${kept.slice(comma)}${member}${inside.slice(kept.length)}`,
  );
}

/** Takes a value out of its list or object, with its key and one comma. Comments stay. */
export function remove(text: string, value: Node): string {
  const member = value.parent?.type === "property" ? value.parent : value;
  const siblings = member.parent?.children ?? [];
  const index = siblings.indexOf(member);
  const previous = siblings[index - 1];
  if (index < siblings.length - 1) {
    const comma = commaAfter(text, member);
    return text.slice(0, member.offset) + (text.slice(endOf(member), comma) + text.slice(comma + 1)).trimStart();
  }
  const head = text.slice(0, member.offset).trimEnd();
  const tail = text.slice(endOf(member));
  if (!previous) return head + tail;
  const comma = commaAfter(text, previous);
  return head.slice(0, comma) + head.slice(comma + 1) + tail;
}

function commaAfter(text: string, node: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return scanner.getTokenOffset();
}
