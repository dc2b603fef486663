export type ConfigEntry = [key: string, value: string];

const SECTION = /\[\s*([\w.-]+)(?:\s+"((?:[^"\\\n]|\\.)*)")?\s*\]/y;
const NAME = /([a-z][a-z\d-]*)[ \t]*(=?)/iy;
const SKIPPED = /\s+|[^\n]*/y;
const VALUE_PART = /\\[\s\S]|"|[ \t]+|[#;\n]|[^\\"#;\n \t]+/y;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", b: "\b", "\n": "" };

/** A key as git compares it: the subsection alone keeps its case. */
export const configKey = (key: string): string =>
  key
    .split(".")
    .map((part, index, parts) => (index === 0 || index === parts.length - 1 ? part.toLowerCase() : part))
    .join(".");

export const isTrue = (value: string | undefined): boolean =>
  value !== undefined && !["false", "no", "off", "0", ""].includes(value.toLowerCase());

/** The entries of a git config file, in order. A line that git would refuse is skipped. */
export function parseConfig(source: string): ConfigEntry[] {
  const text = source.replaceAll("\r\n", "\n");
  const entries: ConfigEntry[] = [];
  let section = "";
  let position = 0;

  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) position = pattern.lastIndex;
    return match;
  };

  const takeValue = (): string => {
    let value = "";
    let space = "";
    let quoted = false;
    for (let part = take(VALUE_PART)?.[0]; part && part !== "\n"; part = take(VALUE_PART)?.[0]) {
      if (!quoted && (part === "#" || part === ";")) {
        take(/.*/y);
      } else if (!quoted && (part[0] === " " || part[0] === "\t")) {
        if (value) space += part;
      } else {
        if (part === '"') quoted = !quoted;
        const literal = part.startsWith("\\") ? (ESCAPES[part.slice(1)] ?? part.slice(1)) : part.replace('"', "");
        value += space + literal;
        space = "";
      }
    }
    return value;
  };

  while (position < text.length) {
    const [header, name = "", subsection] = take(SECTION) ?? [];
    if (header) {
      section = name.toLowerCase() + (subsection === undefined ? "" : `.${subsection.replace(/\\(.)/g, "$1")}`);
      continue;
    }
    const [, key, equals] = take(NAME) ?? [];
    if (key) entries.push([`${section}.${key.toLowerCase()}`, equals ? takeValue() : "true"]);
    else take(SKIPPED);
  }
  return entries;
}

/** Splits an alias into words, as git does: quotes and backslashes count, and nothing is expanded. */
export const splitWords = (text: string): string[] =>
  (text.match(/(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\])+/gs) ?? []).map((word) =>
    word.replace(
      /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs,
      (_, single?: string, double?: string, escaped?: string) =>
        single ?? double?.replace(/\\(.)/gs, "$1") ?? escaped ?? "",
    ),
  );
