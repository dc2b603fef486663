import { blockTokens } from "./markdown-it.lazy.ts";
import { withLf } from "./text-file.ts";

/** The parts of a Markdown text that are not prose. A `comment` is an HTML comment that opens a block. */
type NonProse = "fenced-code" | "indented-code" | "comment";

const FRONTMATTER = /^---[ \t]*\n(?=(?:#.*\n|\n)*[\w-]+:)[\s\S]*?\n---[ \t]*(?=\n|$)/;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/;
/** CommonMark takes a comment that is indented, as under an HTML tag, for code or for part of a paragraph. */
const INDENTED_COMMENT = /(?<![^\n])[ \t]+<!--[\s\S]*?(?:-->|$)/g;

const blanked = (text: string): string => text.replace(/[^\n]+/g, "");

function nonProseKind(type: string, content: string): NonProse | undefined {
  // A fence that is indented too far is still meant as a fence.
  if (type === "code_block") return /^\s*(?:```|~~~)/.test(content) ? "fenced-code" : "indented-code";
  if (type === "html_block") return content.trimStart().startsWith("<!--") ? "comment" : undefined;
  return type === "fence" ? "fenced-code" : undefined;
}

/** The text with LF line ends, and each part of these kinds replaced: by default with as many empty lines. */
export function stripMarkdown(
  markdown: string,
  kinds: NonProse[],
  replace: (part: string) => string = blanked,
): string {
  const text = withLf(markdown);
  const lines = text.split("\n");
  const kept: string[] = [];
  let next = 0;
  for (const { type, content, map } of blockTokens(text)) {
    const kind = nonProseKind(type, content);
    if (!map || !kind || !kinds.includes(kind)) continue;
    const [start, end] = map;
    while (next < start) kept.push(lines[next++] ?? "");
    const part = lines.slice(start, end).join("\n");
    kept.push(kind === "comment" ? part.replace(COMMENT, replace) : replace(part));
    next = end;
  }
  return kept.concat(lines.slice(next)).join("\n");
}

/** The text with LF line ends, and empty lines in place of its frontmatter, fenced code and comments. */
export const markdownProse = (markdown: string): string =>
  stripMarkdown(withLf(markdown).replace(FRONTMATTER, blanked), ["fenced-code", "comment"]).replace(
    INDENTED_COMMENT,
    blanked,
  );
