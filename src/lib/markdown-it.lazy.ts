import MarkdownIt, { type Token } from "markdown-it";

const parser = new MarkdownIt({ html: true }).disable(["inline", "lheading", "reference", "table"]);

/** The block structure of a Markdown text. The text inside a block is not parsed. */
export const blockTokens = (markdown: string): Token[] => parser.parse(markdown, {});
