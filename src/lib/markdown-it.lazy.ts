import MarkdownIt, { type Token } from "markdown-it";

// The rule for block quotes is quadratic: 100 kB of quoted and unquoted lines in turn took 15 seconds.
const parser = new MarkdownIt({ html: true }).disable(["inline", "blockquote", "lheading", "reference", "table"]);

const QUOTE_MARKS = /^ *>(?:[ >]*>)? ?/gm;
/** Prompts wrap Markdown in tags such as `<rules>`. Unescaped, such a tag would make raw HTML of the lines after it. */
const LEADING_TAG = /^( *)<(?!!--)/gm;

/** The blocks of a Markdown text, with their line numbers. Quoted text is read as if it were not quoted. */
export const blockTokens = (markdown: string): Token[] =>
  parser.parse(markdown.replace(QUOTE_MARKS, "").replace(LEADING_TAG, "$1\\<"), {});
