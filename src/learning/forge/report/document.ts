import { diffLines as diffByLine } from "diff";
import { isFile } from "../loop/bundle.ts";
import type { RuleChange } from "../loop/edits.ts";

export type Tone = "good" | "bad" | "warn" | "plain";

export interface Badge {
  text: string;
  tone: Tone;
}

export interface Chart {
  title: string;
  /** One label for each point. */
  labels: string[];
  /** A point may be missing. */
  series: { name: string; values: (number | undefined)[] }[];
  percent?: boolean;
}

export interface Figure {
  label: string;
  value: string;
  note?: string;
}

/** A count, drawn as a bar where that can be done. */
export interface Share {
  part: number;
  whole: number;
}

/** Every string in a block is plain text, whoever wrote it. The renderers escape all of them. */
export type ReportBlock =
  | { kind: "text"; text: string; aside?: boolean }
  | { kind: "warning"; text: string }
  | { kind: "command"; text: string }
  | { kind: "figures"; figures: Figure[] }
  | { kind: "facts"; facts: [string, string][] }
  | { kind: "table"; head: string[]; rows: (string | Share)[][] }
  | { kind: "items"; items: { id?: string; text: string; note?: string }[] }
  /** Texts that are shown exactly, side by side where there is room. */
  | { kind: "listings"; listings: { title: string; text: string }[] }
  | { kind: "diff"; changes: RuleChange[] }
  /** `link` is relative to the report. */
  | { kind: "runs"; runs: { label: string; link: string; clean: boolean }[] }
  | { kind: "charts"; charts: Chart[] }
  | { kind: "rule"; id: string; text: string; origin: string; counts: Badge[] }
  | { kind: "round"; title: string; badge?: Badge; chains: { title: string; blocks: ReportBlock[] }[] };

export interface ReportSection {
  title: string;
  blocks: ReportBlock[];
}

/** A report's content, apart from how it is shown. */
export interface ForgeReport {
  language: string;
  kicker: string;
  name: string;
  task: string;
  outcome: Badge;
  sections: ReportSection[];
}

export const text = (words: string): ReportBlock => ({ kind: "text", text: words });
export const aside = (words: string): ReportBlock => ({ kind: "text", text: words, aside: true });

/** At least 1, so that a chart of zeros has a scale. */
export const highestIn = (series: Chart["series"]): number =>
  series.flatMap(({ values }) => values).reduce((max: number, value = 0) => Math.max(max, value), 1);

/** A file's changed lines, with its path before them. */
const fileDiff = (id: string, before = "", after = "") =>
  diffByLine(before, after).flatMap(({ added, removed, value }) =>
    added || removed ? { sign: added ? ("+" as const) : ("-" as const), id, text: value.trimEnd() } : [],
  );

/** The lines of a rule diff, each with its sign. */
export const diffLines = (changes: RuleChange[]): { sign: "+" | "-"; id: string; text: string }[] =>
  changes.flatMap(({ id, before, after }) =>
    isFile({ id })
      ? fileDiff(id, before?.text, after?.text)
      : [
          ...(before ? [{ sign: "-" as const, id, text: before.text }] : []),
          ...(after ? [{ sign: "+" as const, id, text: after.text }] : []),
        ],
  );
