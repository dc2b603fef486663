import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { messageOf } from "../src/lib/errors.ts";
import { machine, missedTargets } from "./support/report.ts";
import { removeScratch } from "./support/scratch.ts";
import type { Topic } from "./support/topic.ts";

const here = import.meta.dirname;
const topics = fs
  .readdirSync(here)
  .filter((name) => name.endsWith(".ts") && name !== "main.ts")
  .map((name) => path.basename(name, ".ts"));
const USAGE = `Usage: npm run bench -- [TOPIC...] [--runs N] [--commands FILE]

Topics: ${topics.join(", ")}
  --runs N         how often each short-lived command runs (default 150)
  --commands FILE  JSON lines with a "command" each, to judge in place of generated ones`;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { runs: { type: "string", default: "150" }, commands: { type: "string" }, help: { type: "boolean" } },
  });
  const runs = Number(values.runs);
  if (values.help || !Number.isInteger(runs) || runs < 1 || positionals.some((name) => !topics.includes(name))) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }
  // npm runs a script at the package's root, and keeps where it was called from in INIT_CWD.
  const commands = values.commands && path.resolve(process.env.INIT_CWD ?? "", values.commands);

  execFileSync("npm", ["run", "--silent", "build"], { cwd: path.dirname(here), stdio: "inherit" });
  console.log(machine());
  const failed: string[] = [];
  for (const name of positionals.length > 0 ? positionals : topics) {
    try {
      const topic: { default: Topic } = await import(pathToFileURL(path.join(here, `${name}.ts`)).href);
      await topic.default({ runs, commands });
    } catch (error) {
      failed.push(`${name} did not finish: ${messageOf(error)}`);
    } finally {
      removeScratch();
    }
  }
  const faults = [...missedTargets, ...failed];
  console.log(faults.length > 0 ? `\nFell short:\n  ${faults.join("\n  ")}` : "\nEvery target is met.");
  return faults.length > 0 ? 1 : 0;
}

process.on("SIGINT", () => {
  removeScratch();
  process.exit(130);
});
process.exitCode = await main().catch((error: unknown) => {
  console.error(`${messageOf(error)}\n\n${USAGE}`);
  return 2;
});
