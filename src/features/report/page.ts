import { quoted } from "../../analysis/bash/quote.ts";
import { Markup, markup } from "../../lib/markup.ts";
import { clip, counted, printable } from "../../lib/text.ts";
import THEME from "../../lib/theme.css.txt";
import { findingsOf, type Outcome } from "../../state/log/query.ts";
import type { LogEntry } from "../../state/log/read.ts";
import { BUILT_IN_RULES } from "../packs.ts";
import { type Activity, type Counts, NOISY_STOPS, stopsIn } from "./activity.ts";
import { barChart } from "./chart.ts";
import STYLE from "./style.css.txt";

type Cell = Markup | string | number;

/** Marks a page as a report, which a later one may replace. */
export const REPORT_MARK = '<meta name="generator" content="rulesmith report">';

const MAX_ROWS = 200;
const MAX_RECENT = 15;
const MAX_TEXT = 300;

const code = (text: string): Markup => markup`<code>${clip(printable(text), MAX_TEXT)}</code>`;
/** A command to copy is never cut short. */
const command = (text: string): Markup => markup`<code class="command">${printable(text)}</code>`;
const aside = (text: string | Markup): Markup => markup`<p class="aside">${text}</p>`;

function table(headings: string[], rows: Cell[][], max = MAX_ROWS): Markup {
  const isNumber = (column: number): boolean => typeof rows[0]?.[column] === "number";
  const cell = (value: Cell): Markup =>
    typeof value === "number"
      ? markup`<td class="number${value === 0 && " zero"}">${value.toLocaleString("en-US")}</td>`
      : markup`<td>${value}</td>`;
  const head = headings.map(
    (heading, column) => markup`<th${isNumber(column) && markup` class="number"`}>${heading}</th>`,
  );
  const body = rows.slice(0, max).map((row) => markup`<tr>${row.map(cell)}</tr>\n`);
  return markup`<div class="table"><table><tr>${head}</tr>\n${body}</table></div>${rows.length > max && aside(`${rows.length - max} more are not shown.`)}`;
}

const section = (title: string, ...content: (Markup | false)[]): Markup => markup`<h2>${title}</h2>\n${content}\n`;

const mostStopsFirst = (groups: Map<string, Counts>): [string, Counts][] =>
  [...groups].sort(([, a], [, b]) => stopsIn(b) - stopsIn(a) || b.calls - a.calls);

const groupTable = (heading: string, groups: Map<string, Counts>): Markup =>
  table(
    [heading, "Calls", "Denied", "Asked", "Stops in 1,000", "Saved", "Masked"],
    mostStopsFirst(groups).map(([name, counts]) => {
      const rate = Math.round((10_000 * stopsIn(counts)) / Math.max(counts.calls, 1)) / 10;
      return [printable(name), counts.calls, counts.deny, counts.ask, rate, counts.save, counts.mask];
    }),
  );

function figures({ total }: Activity): Markup {
  const { calls, deny, ask, save, undo, mask } = total;
  const shown = { Calls: calls, Denied: deny, Asked: ask, Saved: save, Restored: undo, Masked: mask };
  const tiles = Object.entries(shown).map(
    ([name, value]) => markup`<div><b>${value.toLocaleString("en-US")}</b><span>${name}</span></div>`,
  );
  return markup`<div class="figures">${tiles}</div>`;
}

function noisyRules({ noisy }: Activity): Markup {
  if (noisy.length === 0)
    return section("Noisy rules", aside(`Nothing that may be a habit was stopped ${NOISY_STOPS} times.`));
  return section(
    "Noisy rules",
    aside(
      markup`Each of these stopped the same thing at least ${NOISY_STOPS} times. If that is how the project works, run the command in it. ${code("rulesmith learn --no-model")} proposes such changes from past sessions.`,
    ),
    table(
      ["Rule", "Project", "Stops", "What was stopped, and the command that allows it"],
      noisy.map(({ rule, project, stops, subject, allow, lockedBy }) => [
        code(rule),
        printable(project),
        stops,
        markup`${code(subject)}<br>${lockedBy ? markup`Locked by ${code(lockedBy)}. Ask its owner for an exception.` : command(allow ?? "rulesmith doctor")}`,
      ]),
      MAX_RECENT,
    ),
  );
}

const isBuiltIn = (id: string): boolean => BUILT_IN_RULES.some((rule) => rule.id === id);

function silentRules({ silent }: Activity): Markup {
  const own = silent.filter((id) => !isBuiltIn(id));
  const builtIn = silent.filter(isBuiltIn);
  const rows = (ids: string[]): Markup =>
    table(
      ["Rule", "Try it on past sessions"],
      ids.map((id) => [code(id), command(`rulesmith replay --rule ${quoted(id)}`)]),
    );
  return section(
    "Rules that never fired",
    own.length === 0
      ? aside("Every rule of your own has fired, or the logs name none.")
      : markup`${aside(markup`Such a rule is always obeyed, or it matches nothing. Give it examples and run ${code("rulesmith test")}, or remove it from the policy.`)}${rows(own)}`,
    builtIn.length > 0 &&
      markup`<details><summary>${counted(builtIn.length, "built-in rule")} had nothing to stop</summary>${rows(builtIn)}</details>`,
  );
}

function recent(title: string, outcomes: Outcome[], { notable }: Activity): Markup | false {
  const entries = outcomes.flatMap((outcome) => notable.get(outcome) ?? []);
  const row = (entry: LogEntry): Cell[] => {
    const [finding] = findingsOf(entry);
    const detail = finding?.rule ?? (Array.isArray(entry.masked) ? entry.masked.join(", ") : undefined);
    const time = new Date(entry.time).toISOString().slice(0, 16).replace("T", " ");
    return [
      markup`<time>${time}</time>`,
      printable(entry.project),
      markup`${code(String(finding?.command ?? entry.subject))}${detail && markup` <small>${clip(printable(detail), MAX_TEXT)}</small>`}`,
    ];
  };
  const newest = outcomes
    .flatMap((outcome) => notable.get(outcome)?.slice(0, MAX_RECENT) ?? [])
    .sort((a, b) => Date.parse(b.time) - Date.parse(a.time))
    .slice(0, MAX_RECENT);
  const more =
    entries.length > newest.length &&
    aside(`These are the newest ${newest.length} of ${entries.length.toLocaleString("en-US")}.`);
  return entries.length > 0 && section(title, table(["Time", "Project", "What"], newest.map(row)), more);
}

function body(activity: Activity): Markup {
  const { total, unlisted, byDay, byRule, byProject, byClient } = activity;
  const days = [...byDay.keys()].sort();
  if (total.calls === 0 && days.length === 0) {
    return aside(
      markup`Nothing is logged yet. If an agent has run, ${code("rulesmith doctor")} checks that Guard is on.`,
    );
  }
  const period = days.length > 0 ? `, from ${days[0]} to ${days.at(-1)} (UTC)` : "";
  const ruleRows = mostStopsFirst(byRule).map(([rule, { deny, ask, warn, save }]) => [
    code(rule),
    deny,
    ask,
    warn,
    save,
  ]);
  return markup`${aside(`${counted(byProject.size, "project")}${period}`)}
${figures(activity)}
${unlisted > 0 && aside(markup`${unlisted.toLocaleString("en-US")} calls are counted in the totals and by project only, since their logs were exported without ${code("--all")}.`)}
${days.length > 0 && markup`<div class="charts">${barChart("Calls", byDay, ({ calls }) => calls)}${barChart("Stops", byDay, stopsIn)}</div>`}
${noisyRules(activity)}
${byRule.size > 0 && section("By rule", table(["Rule", "Denied", "Asked", "Warned", "Saved"], ruleRows))}
${section("By project", groupTable("Project", byProject))}
${byClient.size > 0 && section("By client", groupTable("Client", byClient))}
${silentRules(activity)}
${recent("Calls that were stopped", ["deny", "ask"], activity)}
${recent("Work that was saved", ["save"], activity)}
${recent("Work that was restored", ["undo"], activity)}
${recent("Output that was masked", ["mask"], activity)}
${recent("Faults of the hook", ["fault"], activity)}`;
}

/** One page that needs no other file. It runs no script, and its policy forbids any. */
export const reportPage = (activity: Activity): string =>
  markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${new Markup(REPORT_MARK)}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>What Guard did</title>
<style>${new Markup(THEME + STYLE)}</style>
</head>
<body>
<h1>What Guard did</h1>
${body(activity)}
</body>
</html>
`.source;
