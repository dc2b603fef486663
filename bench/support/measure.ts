import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import type { Scratch } from "./scratch.ts";

export interface Contender {
  name: string;
  /** A string runs under `/bin/sh`, as a client runs a hook; a list runs as it is. */
  command: string | string[];
  input?: string;
  /** Whether a run did its job, since a fast failure is not a result. By default it must exit 0. */
  worked?(run: SpawnSyncReturns<string>): boolean;
}

export interface Measure {
  name: string;
  /** Median time from start to exit. */
  ms: number;
  /** Median peak resident memory of the largest process. */
  mb: number;
}

export interface Rounds {
  runs: number;
  /** Runs that only fill caches. */
  warmUps?: number;
  /** Memory is taken in runs of its own, so that the tool that takes it adds nothing to the time. */
  memoryRuns?: number;
}

const PEAK_MEMORY =
  process.platform === "darwin"
    ? { command: ["/usr/bin/time", "-l"], pattern: /(\d+)\s+maximum resident/, perMb: 1 << 20 }
    : { command: ["/usr/bin/time", "-f", "\npeak %M"], pattern: /peak (\d+)\s*$/, perMb: 1 << 10 };

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}

/** Runs the contenders in turn, round after round, so that a change in the machine's load falls on all alike. */
export function compare<const List extends Contender[]>(
  place: Pick<Scratch, "project" | "env">,
  contenders: List,
  { runs, warmUps = 3, memoryRuns = Math.min(runs, 5) }: Rounds,
): { [Index in keyof List]: Measure } {
  const samples = contenders.map((contender) => ({ contender, ms: [] as number[], mb: [] as number[] }));
  for (let round = -warmUps; round < Math.max(runs, memoryRuns); round++) {
    // Each takes its turn at going first.
    const first = Math.max(round, 0) % samples.length;
    for (const { contender, ms, mb } of [...samples.slice(first), ...samples.slice(0, first)]) {
      if (round < 0) runOnce(place, contender, []);
      if (round >= 0 && round < runs) ms.push(runOnce(place, contender, []).ms);
      if (round >= 0 && round < memoryRuns) {
        const { stderr } = runOnce(place, contender, PEAK_MEMORY.command);
        mb.push(Number(PEAK_MEMORY.pattern.exec(stderr)?.[1]) / PEAK_MEMORY.perMb);
      }
    }
  }
  const measures = samples.map(({ contender, ms, mb }) => ({ name: contender.name, ms: median(ms), mb: median(mb) }));
  return measures as { [Index in keyof List]: Measure };
}

function runOnce(
  { project, env }: Pick<Scratch, "project" | "env">,
  { name, command, input = "", worked = (run) => run.status === 0 }: Contender,
  prefix: string[],
): { ms: number; stderr: string } {
  const [program = "", ...args] = [...prefix, ...(typeof command === "string" ? ["/bin/sh", "-c", command] : command)];
  const start = performance.now();
  const run = spawnSync(program, args, { cwd: project, env, input, encoding: "utf8", maxBuffer: 1 << 28 });
  const ms = performance.now() - start;
  if (run.status === null && run.error) throw new Error(`Cannot run ${program}: ${run.error.message}`);
  if (!worked(run)) {
    throw new Error(`${name} did not do its job (exit ${run.status}): ${(run.stderr || run.stdout).slice(0, 500)}`);
  }
  return { ms, stderr: run.stderr };
}
