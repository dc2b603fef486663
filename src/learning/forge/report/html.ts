import { Markup, markup } from "../../../lib/markup.ts";
import THEME from "../../../lib/theme.css.txt";
import { drawChart } from "./chart.ts";
import { type Badge, diffLines, type ForgeReport, type ReportBlock, type Share } from "./document.ts";
import { REPORT_MARK } from "./markdown.ts";
import STYLE from "./style.css.txt";

const LONG_FIGURE = 10;

const badge = ({ text, tone }: Badge): Markup => markup`<span class="badge ${tone}">${text}</span>`;

/** Models put code between backticks, and that much of their Markdown is honoured. Several lines are shown exactly. */
const prose = (text: string): Markup =>
  text.includes("\n")
    ? markup`<samp>${text}</samp>`
    : markup`${text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part))}`;

function cell(value: string | Share): Markup {
  if (typeof value === "string") return markup`<td>${value}</td>`;
  const width = value.whole ? Math.round((100 * value.part) / value.whole) : 0;
  return markup`<td><span class="share"><span class="bar"><i style="width:${width}%"></i></span>${value.part}/${value.whole}</span></td>`;
}

function render(block: ReportBlock): Markup {
  switch (block.kind) {
    case "text":
      return markup`<p${block.aside && markup` class="aside"`}>${prose(block.text)}</p>\n`;
    case "warning":
      return markup`<p class="warning">${block.text}</p>\n`;
    case "command":
      return markup`<pre><code>${block.text}</code></pre>\n`;
    case "figures":
      return markup`<div class="figures">${block.figures.map(
        ({ label, value, note }) =>
          markup`<div><span>${label}</span><b${value.length > LONG_FIGURE && markup` class="long"`}>${value}</b><small>${note}</small></div>`,
      )}</div>\n`;
    case "facts":
      return markup`<dl>${block.facts.map(([label, value]) => markup`<dt>${label}</dt><dd>${value}</dd>`)}</dl>\n`;
    case "table":
      return markup`<table><thead><tr>${block.head.map((name) => markup`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${block.rows.map((row) => markup`<tr>${row.map(cell)}</tr>\n`)}</tbody></table>\n`;
    case "items":
      return markup`<ul class="items">${block.items.map(
        ({ id, text, note }) =>
          markup`<li>${id && markup`<b>${id}</b> `}<span>${prose(text)}</span> <small>${note}</small></li>\n`,
      )}</ul>\n`;
    case "listings":
      return markup`<div class="listings">${block.listings.map(
        ({ title, text }) => markup`<div><h4>${title}</h4><pre><code>${text}</code></pre></div>`,
      )}</div>\n`;
    case "diff":
      return markup`<div class="diff">${diffLines(block.changes).map(({ sign, id, text }) =>
        sign === "+"
          ? markup`<ins><b>+ ${id}</b><span>${prose(text)}</span></ins>\n`
          : markup`<del><b>− ${id}</b><span>${prose(text)}</span></del>\n`,
      )}</div>\n`;
    case "runs":
      return markup`<p class="badges">${block.runs.map(
        ({ label, link, clean }) =>
          markup`<a class="badge ${clean ? "good" : "bad"}" href="${link}">${clean ? "✓" : "✗"} ${label}</a>`,
      )}</p>\n`;
    case "charts":
      return markup`<div class="charts">${block.charts.map(drawChart)}</div>\n`;
    case "rule":
      return markup`<article class="rule"><b>${block.id}</b><div><p>${prose(block.text)}</p>
<p class="badges">${block.counts.map(badge)}<small>${block.origin}</small></p></div></article>\n`;
    case "round":
      return markup`<article class="round"><h3>${block.title}${block.badge && badge(block.badge)}</h3>
<div class="chains">${block.chains.map(({ title, blocks }) => markup`<div><h4>${title}</h4>${blocks.map(render)}</div>`)}</div></article>\n`;
  }
}

/** A self-contained page, whose content security policy forbids scripts and requests. */
export function toHtml({ language, kicker, name, task, outcome, sections }: ForgeReport): string {
  return markup`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${kicker}: ${name}</title>
<style>
${new Markup(THEME + STYLE)}</style>
</head>
<body>
<header><p class="kicker">${kicker}</p><h1>${name} ${badge(outcome)}</h1><p class="task">${task}</p></header>
<main>
${sections.map(({ title, blocks }) => markup`<section><h2>${title}</h2>\n${blocks.map(render)}</section>\n`)}</main>
${new Markup(REPORT_MARK)}
</body>
</html>
`.source;
}
