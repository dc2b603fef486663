import type { Case, ForgeSettings } from "../state/schema.ts";
import type { History } from "./history.ts";
import { isClean } from "./run.ts";

/** With more cases than this, a round draws a sample, unless `--runs` asks for more. */
export const SAMPLE_SIZE = 8;

/** How many executions the baseline has. A seed runs on every case, since those runs are what finds drift. */
export const baselineRuns = ({ runs, cases, from }: ForgeSettings): number => Math.max(runs, from ? cases.length : 0);

/** The case of each execution in the next round. It follows from the history alone, so a resume draws the same. */
export function drawCases(settings: ForgeSettings, { rounds }: History): (Case | undefined)[] {
  const { cases } = settings;
  const size = rounds.length ? settings.runs : baselineRuns(settings);
  if (cases.length <= size) return Array.from({ length: size }, (_, index) => cases[index % cases.length]);

  const kept = rounds.filter(({ verdict }) => verdict !== "rejected");
  const lastRound = ({ name }: Case) => kept.findLast(({ runs }) => runs.some(({ input }) => input === name));
  const isFailing = (each: Case) => lastRound(each)?.runs.some((run) => run.input === each.name && !isClean(run));
  const longestUnseen = cases.toSorted((a, b) => (lastRound(a)?.round ?? -1) - (lastRound(b)?.round ?? -1));
  // The gate compares with the latest runs, so their failing cases come first. Half of the sample is left for
  // unseen cases, and for passing ones, which show what an edit breaks.
  const failing = longestUnseen.filter(isFailing).reverse();
  const half = Math.ceil(size / 2);
  const others = longestUnseen.filter((each) => !failing.includes(each));
  const drawn = [...failing.slice(0, half), ...others, ...failing.slice(half)].slice(0, size);
  return cases.filter((each) => drawn.includes(each));
}
