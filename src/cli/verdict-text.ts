import type { Outcome } from "../state/log/query.ts";
import { colors } from "./output.ts";

const STYLES: Record<Outcome, { deed: string; paint(text: string): string }> = {
  deny: { deed: "denied", paint: colors.red },
  ask: { deed: "asked", paint: colors.yellow },
  warn: { deed: "warned", paint: colors.yellow },
  save: { deed: "saved for undo", paint: colors.cyan },
  mask: { deed: "masked", paint: colors.cyan },
  undo: { deed: "restored", paint: colors.cyan },
  fault: { deed: "failed", paint: colors.red },
  pass: { deed: "passed", paint: colors.dim },
};

export const verdictCell = (outcome: Outcome): string => STYLES[outcome].paint(outcome.padEnd(5));

/** Such as `2 denied, 1 asked, 40 passed`. */
export const verdictCounts = (counts: Partial<Record<Outcome, number>>): string =>
  Object.entries(STYLES)
    .flatMap(([outcome, { deed }]) => {
      const count = counts[outcome as Outcome];
      return count ? `${count.toLocaleString("en-US")} ${deed}` : [];
    })
    .join(", ");

/** To the minute, in the person's own time zone. */
export function localTime(stamp: string): string {
  const time = new Date(stamp);
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return Number.isNaN(shifted.getTime()) ? "" : shifted.toISOString().slice(0, 16).replace("T", " ");
}
