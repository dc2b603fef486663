import stringWidth from "string-width";
import type { PastStops } from "../../learning/promote/past.ts";
import type { PromoteResult, Row } from "../../learning/promote/result.ts";
import { counted, printable } from "../../lib/text.ts";
import { colors, paragraphs } from "../output.ts";

const STATUS: Record<Row["status"], { label: string; paint(text: string): string }> = {
  enforced: { label: "already enforced", paint: colors.green },
  proposed: { label: "proposed", paint: colors.cyan },
  advice: { label: "advice only", paint: colors.yellow },
  unenforced: { label: "not enforced", paint: colors.red },
  unchecked: { label: "not checked", paint: colors.dim },
};
const SAYS = { deny: "is denied", ask: "is asked about", warn: "only draws a warning", pass: "is not stopped" };

function clipToWidth(text: string, width: number): string {
  const characters = [...printable(text)].slice(0, width + 1);
  if (stringWidth(characters.join("")) <= width) return characters.join("");
  while (stringWidth(characters.join("")) >= width) characters.pop();
  return `${characters.join("")}…`;
}

function detailLines({ status, rules, why, commands = [] }: Row): string[] {
  const verdicts = commands.map(
    ({ command, verdict, rule }) => `\`${command}\` ${SAYS[verdict]}${rule ? ` (${rule})` : ""}`,
  );
  if (verdicts.length > 0) return verdicts;
  if (status === "advice") return [`why: ${why}`];
  return [
    ...(rules.length > 0 ? [`${status === "proposed" ? "as" : "by"} ${rules.join(", ")}`] : []),
    ...(why ? [`left out: ${why}`] : []),
  ];
}

/** Unchecked rows are listed first, so that the rows with something to say are the last on the screen. */
const isUnchecked = ({ status }: Row): boolean => status === "unchecked";

function tableLines(rows: Row[]): string[] {
  const location = ({ file, line }: Row): string => printable(`${file}:${line}`);
  const placeWidth = Math.max(...rows.map((row) => stringWidth(location(row))));
  const labelWidth = Math.max(...rows.map(({ status }) => STATUS[status].label.length));
  const indent = placeWidth + labelWidth + 4;
  const width = Math.max(60, (process.stdout.columns ?? 160) - indent);
  return rows.flatMap((row) => {
    const { label, paint } = STATUS[row.status];
    const place = location(row) + " ".repeat(placeWidth - stringWidth(location(row)));
    const under = row.under ? `[${clipToWidth(row.under.replaceAll("*", ""), 30)}] ` : "";
    return [
      `${place}  ${paint(label.padEnd(labelWidth))}  ${clipToWidth(under + row.text.replaceAll("**", ""), width)}`,
      ...detailLines(row).map((detail) => " ".repeat(indent) + colors.dim(`↳ ${clipToWidth(detail, 400)}`)),
    ];
  });
}

export const countByStatus = (rows: Row[]): Record<string, number> =>
  Object.fromEntries(Object.keys(STATUS).map((status) => [status, rows.filter((row) => row.status === status).length]));

function summaryLine(rows: Row[]): string {
  const counts = countByStatus(rows);
  const parts = Object.entries(STATUS).flatMap(([status, { label }]) =>
    counts[status] ? `${counts[status]} ${label}` : [],
  );
  return `${counted(rows.length, "prohibition")}: ${parts.join(", ")}.`;
}

function pastLines({ transcripts, calls, rules }: PastStops): string[] {
  return [
    `Of ${counted(calls, "call")} in ${counted(transcripts, "past transcript")}:`,
    ...rules.flatMap(({ rule, calls, samples }) => [
      `  ${rule} would have stopped ${calls || "none"}`,
      ...samples.map((sample) => colors.dim(`    ${clipToWidth(sample, 120)}`)),
    ]),
  ];
}

const diffLines = (diff: string): string[] =>
  diff
    .trimEnd()
    .split("\n")
    .map((line) => (line.startsWith("+") ? colors.green(printable(line)) : printable(line)));

export function resultText(
  { files, rows, notes }: PromoteResult,
  past: PastStops | undefined,
  diff: string | undefined,
): string {
  const empty = files.filter((file) => !rows.some((row) => row.file === file));
  return paragraphs(
    rows.length > 0 ? tableLines([...rows.filter(isUnchecked), ...rows.filter((row) => !isUnchecked(row))]) : [],
    [
      ...(rows.length > 0 ? [summaryLine(rows)] : []),
      ...(empty.length > 0 ? [printable(`No prohibitions found in ${empty.join(", ")}.`)] : []),
      ...(rows.some(isUnchecked)
        ? ["With no model, only a prohibition that names a command in backticks is checked."]
        : []),
      ...notes,
    ],
    past ? pastLines(past) : [],
    diff ? diffLines(diff) : [],
  );
}
