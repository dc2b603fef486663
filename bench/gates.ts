import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { type Contender, compare } from "./support/measure.ts";
import { printMeasures, printTarget } from "./support/report.ts";
import { scratch } from "./support/scratch.ts";
import type { BenchOptions } from "./support/topic.ts";

const CALLS = 10_000;
const POLICY = `rules:
  - { id: tested, message: m, command: { program: git, subcommand: commit }, unless: { passed: { program: npm, subcommand: test } } }
  - { id: checked, message: m, command: { program: git, subcommand: push }, unless: { run: npm run lint } }
  - { id: typed, message: m, stop: { changed: "**/*.ts" }, unless: { run: npx tsc } }
  - { id: linted, message: m, edit: { files: "**/*.py", run: "ruff check {file}" } }
`;

/** A project whose session has made this many calls. The journal of one real edit is repeated to stand for them. */
function sessionOf(name: string, policy: string, calls: number): Contender {
  const place = scratch({ ".rulesmith/policy.yaml": policy });
  place.rulesmith("init");
  const payload = (tool_name: string, tool_input: object, more = {}): string =>
    JSON.stringify({ session_id: "bench", cwd: place.project, tool_name, tool_input, tool_use_id: "call", ...more });
  const edit = payload("Write", { file_path: path.join(place.project, "a.txt"), content: "a" });
  const listing = { command: "ls -la src | tail -20" };
  const files = {
    edit,
    before: payload("Bash", listing),
    after: payload("Bash", listing, { tool_response: { stdout: "" } }),
  };
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(place.root, file), text);
  const hook = (event: string, file: string): string =>
    `(export CLAUDE_PROJECT_DIR='${place.project}'; ${place.hookCommand(event)}\n) < '${place.root}/${file}'`;

  execFileSync("/bin/sh", ["-c", hook("PreToolUse", "edit")], { cwd: place.project, env: place.env });
  const folder = path.join(place.project, ".rulesmith/local/sessions");
  for (const file of fs.readdirSync(folder).filter((each) => each.endsWith(".jsonl"))) {
    const journal = path.join(folder, file);
    fs.writeFileSync(journal, fs.readFileSync(journal, "utf8").repeat(calls));
  }
  return {
    name,
    command: `${hook("PreToolUse", "before")} && ${hook("PostToolUse", "after")}`,
    worked: ({ status, stdout }) => status === 0 && stdout === "",
  };
}

/** What gates add to a call that none of them concerns: the hooks before and after it, early and late in a session. */
export default function gates({ runs }: BenchOptions): void {
  const measures = compare(
    scratch(),
    [
      sessionOf("no gates", "version: 1\n", 1),
      sessionOf("gates", POLICY, 1),
      sessionOf(`gates, call ${CALLS}`, POLICY, CALLS),
    ],
    { runs },
  );
  const [without, early, late] = measures;
  printMeasures("A call that no gate concerns", measures);
  printTarget("time with gates over time without", early.ms / without.ms, { atMost: 1.1 });
  printTarget(`the same after ${CALLS} calls`, late.ms / without.ms, { atMost: 1.1 });
}
