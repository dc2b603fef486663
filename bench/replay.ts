import fs from "node:fs";
import path from "node:path";
import { generatedCommands } from "./support/commands.ts";
import { type Contender, compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { BIN, type Scratch, scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

const SMALL_MB = 50;
const LARGE_MB = 500;
const RECORDED_PROJECT = "/Users/someone/shop";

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

/** A session from another machine: distinct calls, each with its result, of which a few are large. Gives their number. */
function writeTranscript(file: string, bytes: number): number {
  const commands = generatedCommands(5000);
  const descriptor = fs.openSync(file, "w");
  let calls = 0;
  for (let written = 0; written < bytes; calls++) {
    const id = `toolu_${calls}`;
    const use =
      calls % 3 === 0
        ? { name: "Read", input: { file_path: `${RECORDED_PROJECT}/src/file${calls}.ts` } }
        : { name: "Bash", input: { command: `${commands[calls % commands.length]}\necho ${calls}` } };
    const output = "a line of what the tool printed\n".repeat(calls % 1000 === 0 ? 30_000 : calls % 150);
    const line = (type: string, block: object): string =>
      `${JSON.stringify({ type, cwd: RECORDED_PROJECT, gitBranch: `topic-${calls >> 9}`, message: { content: [block] } })}\n`;
    written += fs.writeSync(
      descriptor,
      line("assistant", { type: "tool_use", id, ...use }) +
        line("user", { type: "tool_result", tool_use_id: id, content: output }),
    );
  }
  fs.closeSync(descriptor);
  return calls;
}
