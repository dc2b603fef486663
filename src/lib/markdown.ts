import { blockTokens } from "./markdown-it.lazy.ts";
import { withLf } from "./text-file.ts";

/** The parts of a Markdown text that are not prose. A `comment` is an HTML comment that opens a block. */
type Aside = "fenced-code" | "indented-code" | "comment";

const FRONTMATTER = /^---[ \t]*\n(?=(?:#.*\n|\n)*[\w-]+:)[\s\S]*?\n---[ \t]*(?=\n|$)/;
/** Prompts wrap Markdown in tags such as `<rules>`. Unescaped, such a tag would make raw HTML of the lines after it. */
const LEADING_TAG = /^( *)<(?!!--)/gm;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/;

const blanked = (text: string): string => text.replace(/[^\n]+/g, "");

function asideKind(type: string, content: string): Aside | undefined {
  // A fence that is indented too far is still meant as a fence.
  if (type === "code_block") return /^\s*(?:```|~~~)/.test(content) ? "fenced-code" : "indented-code";
  if (type === "html_block") return content.trimStart().startsWith("<!--") ? "comment" : undefined;
  return type === "fence" ? "fenced-code" : undefined;
}

/** The text with LF line ends, and each part of these kinds replaced: by default with as many empty lines. */
export function stripMarkdown(markdown: string, kinds: Aside[], replace: (part: string) => string = blanked): string {
  const text = withLf(markdown);
  const lines = text.split("\n");
  const kept: string[] = [];
  let next = 0;
  for (const { type, content, map } of blockTokens(text.replace(LEADING_TAG, "$1\\<"))) {
    const kind = asideKind(type, content);
    if (!map || !kind || !kinds.includes(kind)) continue;
    const [start, end] = map;
    while (next < start) kept.push(lines[next++] ?? "");
    const part = lines.slice(start, end).join("\n");
    kept.push(kind === "comment" ? part.replace(COMMENT, replace) : replace(part));
    next = end;
  }
  return kept.concat(lines.slice(next)).join("\n");
}

/** The text with LF line ends, and empty lines in place of its YAML frontmatter. */
export const stripFrontmatter = (markdown: string): string => withLf(markdown).replace(FRONTMATTER, blanked);
