/** A heading, a paragraph, a list item without its marker, or a table row. */
export interface ProseBlock {
  kind: "heading" | "paragraph" | "item" | "row";
  line: number;
  /** Its lines as they stand, joined by newlines. */
  text: string;
  /** A heading's level, or a list item's indent. */
  depth: number;
}

const FRONTMATTER = /^---[ \t]*\n(?=[\w-]+:)[\s\S]*?\n---[ \t]*$/m;
const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?![^`]*`)|~{3,})(.*)/;
const HEADING = /^ {0,3}(#{1,6})\s+(.*)/;
const ITEM = /^([\s>]*)(?:(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?|[・•●]\s*|\d+、\s*|(?=[❌✅🚫⛔]))(.*)/u;
const UNDERLINE = /^ {0,3}(?:={3,}|-{3,})\s*$/;
export const TABLE_RULE = /^[\s|]*:?-+:?\s*\|[\s|:-]*$/;

/** A longer line is cut, and a longer paragraph split, so that the work grows no faster than the file. */
const MAX_CHARACTERS = 20_000;

const blanked = (text: string): string => text.replace(/[^\n]/g, "");

/** The lines, with frontmatter, fenced code and comments left empty. */
function proseLines(markdown: string): string[] {
  const body = markdown.replace(FRONTMATTER, (text, at) => (at === 0 ? blanked(text) : text));
  let fence: string | undefined;
  let inComment = false;
  return body.split("\n").map((whole) => {
    const line = whole.slice(0, MAX_CHARACTERS);
    const [, marks, info] = FENCE.exec(line) ?? [];
    if (inComment || (!fence && /^\s*<!--(?!.*-->\s*\S)/.test(line))) {
      inComment = !line.includes("-->");
      return "";
    }
    if (!fence && !marks) return line;
    if (!fence) fence = marks;
    else if (marks?.startsWith(fence) && !info?.trim()) fence = undefined;
    return "";
  });
}

/** The prose of a Markdown text whose lines end in LF. */
export function proseBlocks(markdown: string): ProseBlock[] {
  const blocks: ProseBlock[] = [];
  let open: ProseBlock | undefined;
  for (const [index, text] of proseLines(markdown).entries()) {
    const line = index + 1;
    const heading = HEADING.exec(text);
    const item = ITEM.exec(text);
    if (UNDERLINE.test(text) || /^[\s>]*$/.test(text)) {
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
