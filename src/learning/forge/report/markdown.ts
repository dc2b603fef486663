import { oneLine } from "../../../lib/text.ts";
import { withLf } from "../../../lib/text-file.ts";
import { type Chart, diffLines, type ForgeReport, highestIn, type ReportBlock, type Share } from "./document.ts";

/** Marks a report as Forge's own, which it may overwrite. A report without the mark was written by a person. */
export const REPORT_MARK = "<!-- Written by rulesmith forge -->";

const BAR_WIDTH = 20;

/** Escapes text, so that it cannot form a tag, link, image, heading or table cell. */
const escaped = (text: string): string =>
  text
    .replace(/[\\|*`]|\](?=[(:[])|(?<![\p{L}\p{N}])_/gu, "\\$&")
    .replace(/&(?=#?\w+;)/g, "&amp;")
    .replaceAll("<", "&lt;")
    .replace(/^[#>+=~-]/, "\\$&");

/** Escapes text, but keeps code between backticks as code, in which Markdown reads no tag or link. */
const plain = (text: string): string =>
  oneLine(text)
    .split(/((?<![`\\])`[^`]+`(?!`))/)
    .map((part, index) => (index % 2 ? part : escaped(part)))
    .join("");

/** A fenced block, with a fence too long for its text to close. */
function fenced(language: string, text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((max, run) => Math.max(max, run.length), 3);
  const fence = "`".repeat(longest + 1);
  return [
    fence + language,
    withLf(text)
      .replace(/[^\P{Cc}\n\t]/gu, " ")
      .trimEnd(),
    fence,
  ].join("\n");
}

/** A rule of several lines is shown exactly, inside its list item. */
const ruleText = (text: string): string =>
  text.includes("\n") ? `\n${fenced("text", text)}`.replaceAll("\n", "\n  ") : ` ${plain(text)}`;

const cell = (value: string | Share): string =>
  typeof value === "string"
    ? plain(value).replace(/\\.|\|/g, (found) => (found === "|" ? "\\|" : found))
    : `${value.part}/${value.whole}`;

const table = (head: string[], rows: (string | Share)[][]): string =>
  [head.map(cell), head.map(() => "---"), ...rows.map((row) => row.map(cell))]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");

function chart({ labels, series, percent }: Chart): string {
  const max = percent ? 100 : highestIn(series);
  const bar = (value: number | undefined): string =>
    value === undefined ? "–" : `${"█".repeat(Math.round((BAR_WIDTH * value) / max))} ${value}${percent ? "%" : ""}`;
  const rows = labels.map((label, index) => [label, ...series.map(({ values }) => bar(values[index]))]);
  return table(["", ...series.map(({ name }) => name)], rows);
}

function render(block: ReportBlock): string {
  switch (block.kind) {
    case "text":
      return plain(block.text);
    case "warning":
      return `> ⚠ ${plain(block.text)}`;
    case "command":
      return fenced("sh", block.text);
    case "figures":
      return block.figures
        .map(({ label, value, note }) => `- **${label}:** ${value}${note ? ` (${note})` : ""}`)
        .join("\n");
    case "facts":
      return block.facts.map(([label, value]) => `- **${label}:** ${plain(value)}`).join("\n");
    case "table":
      return table(block.head, block.rows);
    case "items":
      return block.items
        .map(({ id, text, note }) => `- ${id ? `**${plain(id)}** ` : ""}${plain(text)}${note ? ` (${note})` : ""}`)
        .join("\n");
    case "listings":
      return paragraphs(block.listings.flatMap(({ title, text }) => [`**${plain(title)}**`, fenced("text", text)]));
    case "diff":
      return fenced(
        "diff",
        diffLines(block.changes)
          .map(({ sign, id, text }) => `${id}: ${text}`.replace(/^/gm, `${sign} `))
          .join("\n"),
      );
    case "runs":
      return block.runs.map(({ label, link, clean }) => `[${clean ? "✓" : "✗"} ${plain(label)}](${link})`).join(" · ");
    case "charts":
      return block.charts.map(chart).join("\n\n");
    case "rule":
      return `- **${plain(block.id)}**${ruleText(block.text)}\n  - ${plain(block.origin)}\n  - ${block.counts.map(({ text }) => text).join(" · ")}`;
    case "round":
      return paragraphs([
        `### ${block.title}${block.badge ? `: ${block.badge.text}` : ""}`,
        ...block.chains.flatMap(({ title, blocks }) => [`**${title}**`, ...blocks.map(render)]),
      ]);
  }
}

const paragraphs = (parts: string[]): string => parts.filter(Boolean).join("\n\n");

export function toMarkdown({ kicker, name, task, outcome, sections }: ForgeReport): string {
  const body = sections.flatMap(({ title, blocks }) => [`## ${title}`, ...blocks.map(render)]);
  return `${paragraphs([`# ${kicker}: ${plain(name)}`, `> ${plain(task)}`, `**${plain(outcome.text)}**`, ...body, REPORT_MARK])}\n`;
}
