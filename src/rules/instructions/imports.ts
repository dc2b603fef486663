export interface Import {
  /** The path as it is written, without the `@` or a `#fragment`. */
  target: string;
  line: number;
}

const FENCE = /^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})(.*)/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
/** A code span stays within its paragraph. */
const NOT_PROSE = /(?<![`\\])(`+)(?!`)(?:.|\n(?!\s*\n)){1,2000}?(?<!`)\1(?!`)|<!--[\s\S]*?(?:-->|$)/g;
/** An import starts a word, or the text inside emphasis or a link. */
const IMPORT = /(?:^>*|\s)([*_[]{0,3})@((?:[\w.-]|~?\/)(?:[^\s\\]|\\ )*)/g;

/** The lines, with those of code blocks left empty. */
function withoutCodeBlocks(lines: string[]): string[] {
  let fence: string | undefined;
  let inList = false;
  let inParagraph = false;
  return lines.map((line) => {
    const [, marks, info] = FENCE.exec(line) ?? [];
    if (fence || marks) {
      if (!fence) fence = marks;
      else if (marks?.startsWith(fence) && !info?.trim()) fence = undefined;
      inParagraph = false;
      return "";
    }
    if (/^(?: {4}|\t)/.test(line) && !inList && !inParagraph) return "";
    inList = LIST_ITEM.test(line) || (inList && (inParagraph || !/^\S/.test(line)));
    inParagraph = /^\s*[^\s#]/.test(line);
    return line;
  });
}

/** Every `@path` in a Markdown text that Claude Code would try to load: none in code or in a comment. */
export function findImports(markdown: string): Import[] {
  if (!markdown.includes("@")) return [];
  const prose = withoutCodeBlocks(markdown.split(/\r\n?|\n/))
    .join("\n")
    .replace(NOT_PROSE, (text) => text.replace(/.+/g, " "));
  return prose.split("\n").flatMap((text, index) =>
    [...(text.includes("@") ? text.matchAll(IMPORT) : [])].map(([, opening, word = ""]) => ({
      target: (opening ? word.replace(/[*\]].*|_{1,3}\W{0,3}$/, "") : word).replace(/#.*/, "").replaceAll("\\ ", " "),
      line: index + 1,
    })),
  );
}
