import fs from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";

const ROOT = path.resolve(import.meta.dirname, "..");
const pages = [
  "README.md",
  "test/README.md",
  ...fs.readdirSync(path.join(ROOT, "docs"), { recursive: true }).map((name) => `docs/${name}`),
  ...fs.readdirSync(path.join(ROOT, "examples")).map((name) => `examples/${name}/README.md`),
].filter((page) => page.endsWith(".md") && fs.existsSync(path.join(ROOT, page)));

const tokensOf = (file) => new MarkdownIt().parse(fs.readFileSync(file, "utf8"), {});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (file) =>
  tokensOf(file)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

function leadsSomewhere(link, from) {
  const [name, anchor] = link.split("#");
  const file = name ? path.resolve(path.dirname(from), name) : from;
  return fs.existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
}

test("every link within the project leads to a file and a heading", () => {
  const links = pages.flatMap((page) =>
    tokensOf(path.join(ROOT, page))
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
      .filter((link) => !link.startsWith("http"))
      .map((link) => ({ page, link })),
  );
  expect(links.length).toBeGreaterThan(pages.length);
  expect(links.filter(({ page, link }) => !leadsSomewhere(link, path.join(ROOT, page)))).toEqual([]);
});
