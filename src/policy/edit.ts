import { isDeepStrictEqual } from "node:util";
import { Document, isMap, isScalar, isSeq, parse, parseDocument, visit } from "yaml";
import { formatTextFile, parseTextFile } from "../lib/text-file.ts";

type ListKey = "rules" | "exceptions" | "enable";

/** Loading the policy has already checked the text against the limit on aliases. */
const ANY_ALIASES = { maxAliasCount: -1 };
const STYLE = { lineWidth: 0, flowCollectionPadding: false };

function yamlBlock(entries: unknown[], indent: number): string {
  const document = new Document(entries);
  visit(document, {
    Seq: (_, list) => {
      list.flow = list !== document.contents && list.items.every(isScalar) && String(list).length < 80;
    },
  });
  return document.toString(STYLE).replace(/^(?=.)/gm, " ".repeat(indent));
}

/** Adds the entries without touching any other line. That works only for a list that is absent, empty or a block. */
function splice(text: string, key: ListKey, entries: unknown[]): string | undefined {
  const { contents } = parseDocument(text);
  const pair = isMap(contents) ? contents.items.find((each) => String(each.key) === key) : undefined;
  if (!pair?.value) return `${text.replace(/\n*$/, "")}\n\n${key}:\n${yamlBlock(entries, 2)}`.replace(/^\n+/, "");
  const [start, end] = pair.value.range;
  const lineEnd = text.indexOf("\n", end - 1) + 1;
  if (isSeq(pair.value) && !pair.value.flow) {
    const indent = start - text.lastIndexOf("\n", start - 1) - 1;
    return text.slice(0, lineEnd) + yamlBlock(entries, indent) + text.slice(lineEnd);
  }
  if (isSeq(pair.value) ? pair.value.items.length > 0 : String(pair.value) !== "null") return undefined;
  const head = text.slice(0, start).trimEnd() + text.slice(end, lineEnd).replace(/^#/, " #");
  return head + yamlBlock(entries, 2) + text.slice(lineEnd);
}

/** Keeps the comments, but may change the layout. */
function rewrite(text: string, key: ListKey, entries: unknown[], whole: unknown[]): string {
  const document = parseDocument(text);
  const list = document.get(key);
  if (isSeq(list)) for (const entry of entries) list.add(document.createNode(entry));
  else document.set(key, document.createNode(whole));
  return document.toString(STYLE);
}

function parsesTo(text: string, data: unknown): boolean {
  const document = parseDocument(text);
  return document.errors.length === 0 && isDeepStrictEqual(document.toJS(ANY_ALIASES), data);
}

/** A readable policy's text with more entries at the end of one list. Comments, line ends and a BOM are kept. */
export function addEntries(original: string, key: ListKey, added: unknown[]): string {
  if (added.length === 0) return original;
  const entries: unknown[] = JSON.parse(JSON.stringify(added));
  const file = parseTextFile(original);
  const text = file.text.replace(/(?<!\n)$/, "\n");
  const data = parse(text, ANY_ALIASES) ?? {};
  const whole = [...[data[key] ?? []].flat(), ...entries];
  const spliced = splice(text, key, entries);
  const edited = spliced && parsesTo(spliced, { ...data, [key]: whole }) ? spliced : rewrite(text, key, entries, whole);
  return formatTextFile({ ...file, text: edited });
}
