import { markdownProse } from "../../../lib/markdown.ts";

/** A heading, a paragraph, a list item without its marker, or a table row. */
export interface ProseBlock {
  kind: "heading" | "paragraph" | "item" | "row";
  line: number;
  /** Its lines as they stand, joined by newlines. */
  text: string;
  /** A heading's level, or a list item's indent. */
  depth: number;
}

// Rules are often written more loosely than CommonMark allows, with bullets such as ・ or ❌ and tables with no header.
const HEADING = /^ {0,3}(#{1,6})\s+(.*)/;
const ITEM = /^([\s>]*)(?:(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?|[・•●]\s*|\d+、\s*|(?=[❌✅🚫⛔]))(.*)/u;
const EMPTY = /^[\s>]*$/;
const UNDERLINE = /^ {0,3}(?:={3,}|-{3,})\s*$/;
export const TABLE_RULE = /^[\s|]*:?-+:?\s*\|[\s|:-]*$/;

/** A longer line is cut, and a longer paragraph split, so that the work grows no faster than the file. */
const MAX_CHARACTERS = 20_000;

/** The prose of a Markdown text whose lines end in LF. */
export function proseBlocks(markdown: string): ProseBlock[] {
  const blocks: ProseBlock[] = [];
  let open: ProseBlock | undefined;
  const lines = markdown.split("\n");
  for (const [index, prose] of markdownProse(markdown).split("\n").entries()) {
    // A line that is only partly a comment stays whole, since a prohibition is recorded word for word.
    const text = EMPTY.test(prose) ? "" : (lines[index] ?? "").slice(0, MAX_CHARACTERS);
    const line = index + 1;
    const heading = HEADING.exec(text);
    const item = ITEM.exec(text);
    if (UNDERLINE.test(text) || text === "") {
      if (open?.kind === "paragraph" && UNDERLINE.test(text)) Object.assign(open, { kind: "heading", depth: 2 });
      open = undefined;
    } else if (heading || /^\s*\|/.test(text)) {
      const [, marks = "", title = text.trim()] = heading ?? [];
      blocks.push({ kind: heading ? "heading" : "row", line, text: title, depth: marks.length });
      open = undefined;
    } else if (open && !item && open.text.length < MAX_CHARACTERS) {
      open.text += `\n${text}`;
    } else {
      const [, indent = "", rest = text.replace(/^[\s>]+/, "")] = item ?? [];
      open = { kind: item ? "item" : "paragraph", line, text: rest, depth: indent.length };
      blocks.push(open);
    }
  }
  return blocks;
}
