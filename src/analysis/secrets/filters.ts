import type { Call } from "../../core/call.ts";
import { isKnown } from "../../core/unknown.ts";
import { byName } from "../../lib/table.ts";
import { hidesItsInput, SEARCHERS } from "../bash/hidden-output.ts";
import { picksNoValue } from "./names.ts";
import { grep, sed } from "./pattern-filters.ts";
import { TELLING_LENGTH } from "./values.ts";

/** One line on its way through a pipeline, with the secret values that it started with. */
export interface Line {
  text: string;
  secrets: string[];
  /** The text only stands for what is there, so nothing says that a search would leave it out. */
  isSample?: boolean;
}

/** What a program prints of these lines, or undefined where that cannot be worked out. */
export type Filter = (lines: Line[], call: Call) => Line[] | undefined;

function showsValue(text: string, value: string): boolean {
  const length = Math.min(value.length, TELLING_LENGTH);
  for (let at = 0; at + length <= value.length; at++) if (text.includes(value.slice(at, at + length))) return true;
  return false;
}

export const showsSecret = ({ text, secrets }: Line): boolean => secrets.some((value) => showsValue(text, value));

const withText = (lines: Line[], change: (text: string) => string): Line[] =>
  lines.map((line) => ({ ...line, text: change(line.text) }));

/** The items that a list such as `1,3-` picks, from 1. */
const picked = (items: string[], list: string): string[] =>
  items.filter((_, index) =>
    list.split(",").some((range) => {
      const [from, to = from] = range.split("-");
      return index + 1 >= Number(from || 1) && index + 1 <= Number(to || Infinity);
    }),
  );

const cut: Filter = (lines, call) => {
  const [fields] = call.values("--fields");
  const [characters] = call.values("--characters", "--bytes");
  const [delimiter = "\t"] = call.values("--delimiter");
  if (call.has("--complement") || !call.args.every(isKnown)) return undefined;
  if (characters) return withText(lines, (text) => picked([...text], characters).join(""));
  if (!fields) return undefined;
  return withText(lines, (text) =>
    text.includes(delimiter) ? picked(text.split(delimiter), fields).join(delimiter) : text,
  );
};

/** Only a program whose every action prints the first field, and of the others at most a length or a test. */
const awk: Filter = (lines, call) => {
  const [separator] = call.values("--field-separator");
  const code = (call.operands[0] ?? "")
    .replace(/"(?:[^"\\]|\\.)*"/g, '""')
    .replace(/\/(?:[^/\\]|\\.)*\//g, "")
    .replace(/length\(\$\d\)|\$\d *(?:[=!]= *""|\?)/g, "");
  const printsFirstField =
    /^[^{}]*\{[^{}]*\$1[^{}]*\}\s*$/.test(code) && !/\$(?!1\b)|print *[;}]|getline|system|[>|] *""/.test(code);
  return separator?.length === 1 && printsFirstField
    ? withText(lines, (text) => text.split(separator)[0] ?? "")
    : undefined;
};

const head: Filter = (lines, call) => {
  const [bytes] = call.values("--bytes");
  return /^\d+$/.test(bytes ?? "") && Number(bytes) < TELLING_LENGTH ? [] : lines;
};

const FILTERS = byName<Filter>({
  [SEARCHERS.join(" ")]: grep,
  "sed gsed": sed,
  cut,
  "awk gawk mawk nawk": awk,
  "jq yq": (_, { operands: [query = "."] }) => (picksNoValue(query) ? [] : undefined),
  "head tail": head,
  "cat tac bat less more sort uniq tee strings": (lines) => lines,
  // Dropping quotes or carriage returns, or turning NULs into line ends, moves no value.
  tr: (lines, call) => (/^(?:-d (?:\\r|["' ])+|\\0+ \\n)$/.test(call.args.join(" ")) ? lines : undefined),
  "echo printf xargs base64 xxd od hexdump rev nl column fold fmt paste diff comm json.tool": () => undefined,
});

/** The lines that a call prints when it is fed these, or undefined for a program that consumes its input. */
export function filtered(lines: Line[], call: Call): Line[] | undefined {
  if (hidesItsInput(call)) return [];
  const filter = FILTERS.get(call.program);
  if (!filter) return undefined;
  // In a form that is not known, each secret may come out anywhere.
  const anywhere = (): Line[] =>
    lines.filter(showsSecret).map(({ secrets }) => ({ text: secrets.join(" "), secrets, isSample: true }));
  return filter(lines, call) ?? anywhere();
}
