import os from "node:os";
import type { Measure } from "./measure.ts";

export const missedTargets: string[] = [];
let section = "";

export const machine = (): string =>
  `Node ${process.versions.node}, ${process.platform} ${process.arch}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}, load ${os.loadavg()[0]?.toFixed(1)}`;

/** Prints a table of measures, each also as a multiple of the first. */
export function printMeasures(title: string, measures: Measure[]): void {
  section = title;
  const width = Math.max(...measures.map(({ name }) => name.length));
  const cell = (value: number, unit: string, base = value): string =>
    Number.isNaN(value) ? "" : `${value.toFixed(1).padStart(10)} ${unit} ${(value / base).toFixed(2).padStart(7)}×`;
  console.log(`\n${title}`);
  for (const { name, ms, mb } of measures) {
    console.log(`  ${name.padEnd(width)}${cell(ms, "ms", measures[0]?.ms)}${cell(mb, "MB", measures[0]?.mb)}`);
  }
}

/** Prints a figure against its target. A miss makes the benchmark exit 1. */
export function printTarget(what: string, value: number, target: { atMost: number } | { atLeast: number }): void {
  const [met, bound] =
    "atMost" in target
      ? [value <= target.atMost, `at most ${target.atMost}`]
      : [value >= target.atLeast, `at least ${target.atLeast}`];
  const line = `${what}: ${value.toFixed(2)} (target: ${bound})`;
  console.log(`  ${met ? "met   " : "MISSED"} ${line}`);
  if (!met) missedTargets.push(`${section}; ${line}`);
}
