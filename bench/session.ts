import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { type Contender, compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { type Scratch, scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

const PROMPTS = 1000;

function writeTranscript(file: string, megabytes: number): void {
  const turn = (tokens: number): string =>
    `${JSON.stringify({ type: "user", message: { content: "x".repeat(10_000) } })}\n` +
    `${JSON.stringify({ type: "assistant", message: { usage: { input_tokens: tokens } } })}\n`;
  const megabyte = turn(1000).repeat(100);
  for (let written = 0; written < megabytes; written++) fs.appendFileSync(file, megabyte);
  fs.appendFileSync(file, turn(160_000));
}

function stop({ runs }: BenchOptions): void {
  const place = scratch();
  place.rulesmith("init");
  const on = (megabytes: number): Contender => {
    const transcript = path.join(place.root, `${megabytes}.jsonl`);
    writeTranscript(transcript, megabytes);
    let stops = 0;
    return {
      name: `${megabytes} MB`,
      command: place.hookCommand("Stop"),
      input: JSON.stringify({ session_id: String(megabytes), transcript_path: transcript }),
      worked: ({ status, stdout }) => status === 0 && (stops++ === 0 ? stdout.includes("160k") : stdout === ""),
    };
  };
  const measures = compare(place, [on(1), on(200)], { runs });
  printMeasures("Stop hook, by the size of the transcript", measures);
  printTarget("time on 200 MB over time on 1 MB", measures[1].ms / measures[0].ms, { atMost: 1.2 });
}

/** Each prompt comes in a commit of its own, a day after the last, as in a team's real history. */
function commitPrompts(place: Scratch, nameOf: (index: number, day: string) => string): void {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commits = Array.from({ length: PROMPTS }, (_, index) => {
    const time = new Date(Date.UTC(2020, 0, 1 + index));
    return (
      `commit refs/heads/feature\ncommitter Bench <bench@example.invalid> ${time.getTime() / 1000} +0000\n` +
      `${data("Prompt")}${index === 0 ? "from refs/heads/main\n" : ""}` +
      `M 644 inline tasks/prompts/${nameOf(index, time.toISOString().slice(0, 10))}\n` +
      data(`# Handover: Step ${index}. ${"A heading that is long enough to be cut. ".repeat(2)}\n\nDetails.\n`)
    );
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: place.project, env: place.env, input: commits.join("") });
  place.git("checkout", "HEAD", "--", "tasks");
}

function start({ runs }: BenchOptions, kind: string, nameOf: (index: number, day: string) => string): void {
  const place = scratch();
  commitPrompts(place, nameOf);
  place.rulesmith("init");
  const hook: Contender = {
    name: "rulesmith",
    command: place.hookCommand("SessionStart"),
    input: JSON.stringify({ session_id: "bench", source: "startup" }),
    worked: ({ stdout }) => stdout.includes(`Step ${PROMPTS - 1}.`) && stdout.includes(`Step ${PROMPTS - 6}.`),
  };
  const measures = compare(place, [{ name: "node -e 0", command: "node -e 0" }, hook], { runs });
  printMeasures(`SessionStart hook with ${PROMPTS} prompts, ${kind}`, measures);
  printTarget("time over node -e 0", measures[1].ms / measures[0].ms, { atMost: 4 });
}

/** What the session hooks cost as the transcript and the inbox grow. */
export default function session(options: BenchOptions): void {
  stop(options);
  start(options, "dated in their names", (index, day) => `${day}_step-${index}.md`);
  start(options, "dated by git", (index) => `step-${index}.md`);
}
