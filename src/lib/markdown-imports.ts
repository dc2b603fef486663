import { stripMarkdown } from "./markdown.ts";

export interface Import {
  /** The path as it is written, without the `@` or a `#fragment`. */
  target: string;
  line: number;
}

/** A code span, which stays within its paragraph, or a comment inside a paragraph. */
const NOT_PROSE = /(?<![`\\])(`+)(?!`)(?:.|\n(?!\s*\n)){1,2000}?(?<!`)\1(?!`)|<!--[\s\S]*?(?:-->|$)/g;
/** An import starts a word, or the text inside emphasis or a link. */
const IMPORT = /(?:^>*|\s)([*_[]{0,3})@((?:[\w.-]|~?\/)(?:[^\s\\]|\\ )*)/g;

/** Every `@path` in a Markdown text that Claude Code would try to load: none in code or in a comment. */
export function findImports(markdown: string): Import[] {
  if (!markdown.includes("@")) return [];
  const prose = stripMarkdown(markdown, ["fenced-code", "indented-code", "comment"]).replace(NOT_PROSE, (text) =>
    text.replace(/.+/g, " "),
  );
  return prose.split("\n").flatMap((text, index) =>
    [...(text.includes("@") ? text.matchAll(IMPORT) : [])].map(([, opening, word = ""]) => ({
      target: (opening ? word.replace(/[*\]].*|_{1,3}\W{0,3}$/, "") : word).replace(/#.*/, "").replaceAll("\\ ", " "),
      line: index + 1,
    })),
  );
}
