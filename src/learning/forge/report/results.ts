import { idsOf } from "../../../lib/list.ts";
import { clip } from "../../../lib/text.ts";
import { effectiveness } from "../loop/evidence.ts";
import { bestVersion, type History, type Round } from "../loop/history.ts";
import type { Position } from "../loop/position.ts";
import { distinctBlockers, fails, isClean, meets, type Run, tally } from "../loop/run.ts";
import { aside, type ReportBlock, type Share, type Tone, text } from "./document.ts";
import type { ReportWords } from "./words/english.ts";

const TONES: Record<Round["verdict"], Tone> = {
  baseline: "plain",
  accepted: "good",
  trial: "warn",
  rejected: "bad",
  kept: "plain",
};

/** Two sets of runs side by side: the totals, then each blocker. */
function sideBySide(head: string[], sides: Run[][], words: ReportWords): ReportBlock[] {
  const totals = sides.map(tally);
  const freeOf = (id: string): Share[] =>
    sides.map((runs) => ({ part: runs.filter((run) => !fails(run, id)).length, whole: runs.length }));
  const rows = [
    [words.cleanRuns, ...totals.map(({ clean, runs }) => ({ part: clean, whole: runs }))],
    [words.checksPassed, ...totals.map(({ passed, checks }) => ({ part: passed, whole: checks }))],
  ];
  const byBlocker = distinctBlockers(sides.flat()).map(({ id }) => [id, ...freeOf(id)]);
  const details: ReportBlock[] = byBlocker.length
    ? [{ kind: "table", head: [words.runsFreeOf, ...head], rows: byBlocker }]
    : [];
  return [{ kind: "table", head: ["", ...head], rows }, ...details];
}

function blockerItems(runs: Run[], words: ReportWords): ReportBlock[] {
  const items = distinctBlockers(runs).map(({ id, detail }) => ({
    id,
    text: clip(detail, 400),
    note: words.inRuns(runs.filter((run) => meets(run, id)).length, runs.length),
  }));
  return items.length ? [{ kind: "items", items }] : [];
}

export function comparison({ history, sealed }: Position, words: ReportWords): ReportBlock[] {
  const [baseline] = history.rounds;
  if (!baseline) return [];
  const { runs, rules } = bestVersion(history);
  const open = blockerItems(runs, words);
  return [
    ...sideBySide([words.baseline, words.final], [baseline.runs, runs], words),
    ...(open.length ? [text(`${words.stillOpen}:`), ...open] : []),
    aside(sealed || rules.length === 0 ? words.cleanMeans : `${words.cleanMeans} ${words.noSealed}`),
  ];
}

export function sealedCases({ sealed }: Position, words: ReportWords): ReportBlock[] {
  if (!sealed) return [];
  const head = [words.withoutRules, words.withRules];
  const result = (run?: Run): string => idsOf(run?.blockers ?? []).join(", ") || words.clean;
  const rows = sealed.without.map((run, index) => [run.input ?? "", result(run), result(sealed.with[index])]);
  return [
    text(words.sealedMeans),
    ...sideBySide(head, [sealed.without, sealed.with], words),
    { kind: "table", head: [words.blockersByCase, ...head], rows },
  ];
}

export function curves({ rounds }: History, words: ReportWords): ReportBlock[] {
  if (rounds.length < 2) return [];
  const labels = rounds.map(({ round, verdict }) => `${round}${verdict === "rejected" ? " ✗" : ""}`);
  const percent = (part: number, whole: number): number | undefined =>
    whole ? Math.round((100 * part) / whole) : undefined;
  const blockers = [
    { name: words.open, values: rounds.map(({ open }) => open.length) },
    { name: words.fresh, values: rounds.map(({ found }) => found.length) },
  ];
  const shares = [
    {
      name: words.effectiveness,
      values: rounds.map(effectiveness).map(({ averted, chances }) => percent(averted, chances)),
    },
    { name: words.checksPassed, values: rounds.map(({ runs }) => percent(tally(runs).passed, tally(runs).checks)) },
  ];
  const charts = [
    { title: words.blockers, labels, series: blockers },
    { title: words.effectiveness, labels, series: shares, percent: true },
  ];
  return [{ kind: "charts", charts }, aside(words.effectivenessMeans)];
}

export function roundByRound({ rounds }: History, words: ReportWords): ReportBlock[] {
  return rounds.map((round) => ({
    kind: "round",
    title: round.round ? words.roundTitle(round.round) : words.baseline,
    badge: { text: words.verdicts[round.verdict], tone: TONES[round.verdict] },
    chains: [
      ...(round.round ? [{ title: words.chainA, blocks: chainA(round, words) }] : []),
      { title: words.chainB, blocks: chainB(round, words) },
    ],
  }));
}

function chainA({ revision, changes }: Round, words: ReportWords): ReportBlock[] {
  if (!revision) return [aside(words.nothingOpen)];
  const refusals = revision.refused.map(
    ({ why }): ReportBlock => ({ kind: "warning", text: `${words.refused}: ${why}` }),
  );
  return [text(revision.summary), ...(changes.length ? [{ kind: "diff", changes } as const] : []), ...refusals];
}

function chainB({ runs, gained, lost }: Round, words: ReportWords): ReportBlock[] {
  const links = runs.map((run, index) => ({
    label: run.input ?? `#${index + 1}`,
    link: `runs/${run.id}/`,
    clean: isClean(run),
  }));
  const moves = [gained.length && words.gained(gained.join(", ")), lost.length && words.lost(lost.join(", "))];
  return [
    text([words.tally(tally(runs)), ...moves].filter(Boolean).join(" ")),
    { kind: "runs", runs: links },
    ...blockerItems(runs, words),
    aside(`${words.firstAccount} “${clip(runs[0]?.record.result ?? "", 300)}”`),
  ];
}
