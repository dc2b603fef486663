const BOM = "\uFEFF";

/** A file's text apart from how it was saved, so that an edit can save it the same way. */
export interface TextFile {
  /** With LF line ends, and no byte-order mark. */
  text: string;
  /** The byte-order mark, or empty. */
  bom: string;
  eol: string;
}

export const withoutBom = (text: string): string => (text.startsWith(BOM) ? text.slice(1) : text);

export const withLf = (text: string): string => text.replace(/\r\n?/g, "\n");

/** How a text ends its first line. LF for a text of one line. */
export const lineEnding = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

export const parseTextFile = (saved: string): TextFile => ({
  text: withLf(withoutBom(saved)),
  bom: saved.startsWith(BOM) ? BOM : "",
  eol: lineEnding(saved),
});

export const formatTextFile = ({ text, bom, eol }: TextFile): string => bom + text.replaceAll("\n", eol);
