import fs from "node:fs";
import path from "node:path";
import { type Contender, compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { BIN, scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";
import { writeTranscript } from "./support/transcript.ts";

const MEGABYTES = 500;
/** Peak memory depends on when the collector runs, so "no more than replay" gets this margin. */
const MEMORY_NOISE = 1.1;

const rulesmith = (name: string, args: string[], printed: string, env: string[] = []): Contender => ({
  name,
  command: ["env", ...env, process.execPath, BIN, ...args],
  worked: ({ status, stdout }) => status === 0 && stdout.includes(printed),
});

/** What a long past costs: `learn`'s memory beside `replay`'s, and the time that it adds to `init`. */
export default function learn({ runs }: BenchOptions): void {
  const place = scratch();
  const folder = path.join(place.home, ".claude/projects", place.project.replace(/[^a-z\d]/gi, "-"));
  fs.mkdirSync(folder, { recursive: true });
  const calls = `"calls": ${writeTranscript(path.join(folder, "past.jsonl"), MEGABYTES * 2 ** 20)}`;

  const readers = compare(
    place,
    [
      rulesmith("replay", ["replay", "--json"], calls),
      rulesmith("learn --no-model", ["learn", "--json", "--no-model"], calls),
      rulesmith(
        "learn, with a model that finds nothing",
        ["learn", "--json", "--agent-command", `echo '{"lessons":[]}'`],
        calls,
      ),
    ],
    { runs: 1, warmUps: 0, memoryRuns: 1 },
  );
  const [replay, ...learners] = readers;
  printMeasures(`Reading ${MEGABYTES} MB of transcripts`, readers);
  printTarget("learn's peak memory over replay's", Math.max(...learners.map(({ mb }) => mb)) / replay.mb, {
    atMost: MEMORY_NOISE,
  });

  const [without, withPast] = compare(
    place,
    [
      rulesmith("with no sessions", ["init"], "Blocked", [`CLAUDE_CONFIG_DIR=${place.root}`]),
      rulesmith(`with ${MEGABYTES} MB`, ["init"], "would have stopped"),
    ],
    { runs: Math.min(runs, 5), warmUps: 1, memoryRuns: 1 },
  );
  printMeasures("init", [without, withPast]);
  printTarget("seconds that the past adds", (withPast.ms - without.ms) / 1000, { atMost: 2 });
}
