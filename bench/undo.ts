import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { sleepSync } from "../src/lib/time.ts";
import { type Contender, compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { payload, startResident } from "./support/resident.ts";
import { type Scratch, scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

const SIZES = [
  { files: 1000, atMost: 0.4 },
  { files: 10_000, atMost: 1.2 },
  { files: 100_000, atMost: 10 },
];
const EDITS = 1000;

const sourceFiles = (count: number, folder = "src"): Record<string, string> =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [
      `${folder}/${n % 50}/${Math.floor(n / 2000)}/${n}.ts`,
      `export const n = ${n};\n`,
    ]),
  );

/** Each call first changes one file. */
const call = (place: Scratch, name: string, command: string): Contender => ({
  name,
  command: `echo $$ >> README.md; ${place.hookCommand()}`,
  input: payload(place, command),
  worked: ({ status, stdout }) => status === 0 && stdout === "",
});

function guarded(files: Record<string, string>): Scratch {
  const place = scratch(files);
  place.rulesmith("init");
  // Git reads again every file that is as new as its index.
  sleepSync(1100);
  return place;
}

const runHook = (place: Scratch, command: string): string =>
  execFileSync("/bin/sh", ["-c", place.hookCommand()], {
    cwd: place.project,
    env: place.env,
    input: payload(place, command),
    encoding: "utf8",
  });

/** What a checkpoint adds to a hook call, and how the store grows. */
export default async function undo({ runs }: BenchOptions): Promise<void> {
  for (const { files, atMost } of SIZES) {
    const place = guarded(sourceFiles(files));
    // A large tree's first checkpoint is spread over a few calls.
    for (let first = 0; first < 5; first++) runHook(place, "make");
    const contenders: [Contender, Contender, Contender] = [
      { name: "node -e 0", command: "node -e 0" },
      call(place, "read-only call", "ls"),
      call(place, "with a checkpoint", "make"),
    ];
    for (const hook of ["a fresh process", "the resident process"]) {
      if (hook === "the resident process") await startResident(place);
      const measures = compare(place, contenders, { runs: Math.min(runs, 40), memoryRuns: 0 });
      const [node, plain, saved] = measures;
      printMeasures(`One changed file in ${files}, in ${hook}`, measures);
      printTarget("time that a checkpoint adds, over node -e 0", (saved.ms - plain.ms) / node.ms, { atMost });
    }
  }

  const built = guarded({ ".gitignore": "dist\n" });
  built.write(Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`dist/${n}.js`, `${n}\n`])));
  const removals = compare(
    built,
    [call(built, "rm -rf dist", "rm -rf dist"), call(built, "rm -rf dist/*", "rm -rf dist/*")],
    { runs: 5, warmUps: 1, memoryRuns: 1 },
  );
  printMeasures("Removing 3,000 ignored files", removals);
  printTarget("the pattern's time over the folder's", removals[1].ms / removals[0].ms, { atMost: 2 });

  const files = sourceFiles(1000);
  const edited = guarded(files);
  await startResident(edited);
  const stores = path.join(edited.home, ".local/state/rulesmith/checkpoints-v1");
  const megabytes = () => Number.parseInt(execFileSync("du", ["-sk", stores], { encoding: "utf8" }), 10) / 1024;
  runHook(edited, "make");
  const first = megabytes();
  const names = Object.keys(files);
  for (let edit = 0; edit < EDITS; edit++) {
    fs.appendFileSync(path.join(edited.project, names[(edit * 7) % 100] ?? ""), `// edit ${edit}\n`);
    runHook(edited, "make");
  }
  console.log(
    `\nThe store of 1,000 files: ${first.toFixed(1)} MB, and ${megabytes().toFixed(1)} MB after ${EDITS} small edits`,
  );
}
