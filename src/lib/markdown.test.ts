import { expect, test } from "vitest";
import { markdownProse, stripMarkdown } from "./markdown.ts";

const ALL = ["fenced-code", "indented-code", "comment"];

test.each([
  ["a\r\n```\r\nb\r\n```\r\nc", "a\n\n\n\nc"],
  ["````\n```\nb\n````\nc", "\n\n\n\nc"],
  ["> ~~~\n> b\n> ~~~\n> c", "\n\n\n> c"],
  ["<rules>\n```\nb\n```\nc\n</rules>", "<rules>\n\n\n\nc\n</rules>"],
  ["- a\n\n    b\n\nc\n\n    d", "- a\n\n    b\n\nc\n\n"],
  ["<!--\n```\n--> a\nb", "\n\n a\nb"],
  ["```\n<!--\n```\na", "\n\n\na"],
  ["- <!-- a --> b", "-  b"],
])("the prose of %j is %j", (markdown, prose) => expect(stripMarkdown(markdown, ALL)).toBe(prose));

test("only the kinds that are named go", () => {
  expect(stripMarkdown("    a\n```\nb\n```\n<!-- c\n-->\nd", ["comment"], () => "")).toBe("    a\n```\nb\n```\n\nd");
});

test.each(["> ", "- ", "1. > "])("%j nested 50,000 deep is read", (marker) => {
  const markdown = `${marker.repeat(50_000)}a`;
  expect(stripMarkdown(markdown, ALL)).toBe(markdown);
});

test.each([
  ["---\n# note\nto: a\n---\nb", "\n\n\n\nb"],
  ["---\nNever do this.\n---\nb", "---\nNever do this.\n---\nb"],
  ["<p>\n\t<!-- a\n\tb -->\nc `<!--`", "<p>\n\n\nc `<!--`"],
])("without frontmatter and comments, %j is %j", (markdown, rest) => expect(markdownProse(markdown)).toBe(rest));
