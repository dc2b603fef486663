import path from "node:path";
import { type Contender, compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { BIN, type Scratch, scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";
import { writeTranscript } from "./support/transcript.ts";

const SMALL_MB = 50;
const LARGE_MB = 500;

/** Whether `replay` streams: ten times the transcript may take ten times as long, in the same memory. */
export default function replay({ runs }: BenchOptions): void {
  const place = scratch();
  const [small, large] = compare(place, [contender(place, SMALL_MB), contender(place, LARGE_MB)], {
    runs: Math.min(runs, 3),
    warmUps: 0,
    memoryRuns: 1,
  });
  printMeasures("Replaying one transcript", [small, large]);
  printTarget(`time for each MB, ${LARGE_MB} MB over ${SMALL_MB} MB`, large.ms / LARGE_MB / (small.ms / SMALL_MB), {
    atMost: 1.2,
  });
  printTarget("peak memory in MB", large.mb, { atMost: 250 });
}

function contender(place: Scratch, megabytes: number): Contender {
  const file = path.join(place.root, `${megabytes}.jsonl`);
  const calls = writeTranscript(file, megabytes * 2 ** 20);
  return {
    name: `${megabytes} MB, ${calls} calls`,
    command: [process.execPath, BIN, "replay", "--json", file],
    worked: ({ status, stdout }) => status === 0 && JSON.parse(stdout).calls === calls,
  };
}
