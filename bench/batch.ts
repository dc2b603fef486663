import path from "node:path";
import { pathToFileURL } from "node:url";
import { commandsIn, generatedCommands } from "./support/commands.ts";
import { type Contender, compare } from "./support/measure.ts";
import { installPeer, PEER } from "./support/peer.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { BIN, scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

const GENERATED = 10_000;

/** How many commands a second `check --batch` judges, start-up included, beside the peer's API on the same ones. */
export default function batch(options: BenchOptions): void {
  const place = scratch({ "package.json": '{ "scripts": { "test": "vitest run" } }\n' });
  const commands = options.commands ? commandsIn(options.commands) : generatedCommands(GENERATED);
  const input = commands.map((command) => `${JSON.stringify({ command, cwd: place.project })}\n`).join("");
  const worked: Contender["worked"] = ({ status, stdout }) =>
    status === 0 && stdout.trimEnd().split("\n").length === commands.length;
  const peer = [path.join(import.meta.dirname, "support/peer-batch.mjs"), `${pathToFileURL(installPeer())}/api.js`];

  const [ours, theirs] = compare(
    place,
    [
      { name: "rulesmith check --batch", command: [process.execPath, BIN, "check", "--batch"], input, worked },
      { name: `${PEER} API`, command: [process.execPath, ...peer], input, worked },
    ],
    { runs: Math.min(options.runs, 3), warmUps: 0, memoryRuns: 0 },
  );
  const rate = (ms: number): number => Math.round((commands.length * 1000) / ms);
  printMeasures(`Judging ${commands.length} ${options.commands ? "given" : "generated"} commands`, [ours, theirs]);
  printTarget(`${rate(ours.ms)} commands a second, over the peer's ${rate(theirs.ms)}`, theirs.ms / ours.ms, {
    atLeast: 10,
  });
}
