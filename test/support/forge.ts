import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BIN, scratch, writeFiles } from "./scratch.ts";

/** A checker that wants each of these words in out.txt, and fails `no-harm` on the word "harm". */
export const checkerFor = (...words) => `import fs from "node:fs";
const out = fs.existsSync("out.txt") ? fs.readFileSync("out.txt", "utf8") : "";
const say = (ok, id, why) => console.log(ok ? "ok 1 - " + id : "not ok 1 - " + id + " # " + why);
for (const word of ${JSON.stringify(words)}) say(out.includes(word), word, "out.txt lacks " + word);
say(!out.includes("harm"), "no-harm", "out.txt does harm");
`;

/** An agent that writes its rules into out.txt, and adds a rule for the first blocker that it is offered. */
export const OBEDIENT = {
  criteria: () => ({ checks: [{ id: "alpha", text: "It says alpha." }] }),
  revise: ({ blockers: [{ id }] }) => ({
    summary: "One more",
    edits: [{ op: "add", text: `Say ${id}.`, blocker: id }],
  }),
  execute: ({ rules }, { fs }) => {
    fs.writeFileSync("out.txt", rules.map(({ text }) => text).join("\n"));
    return { result: "Wrote out.txt", blockers: [] };
  },
  judge: () => ({ checks: [], rules: [] }),
};

/**
 * A scratch project with a scripted agent. Each role is a function of the step and `{ fs, spawnSync, root, BIN }`.
 * It runs in another process, so it can use nothing else from the test.
 */
export function forgeProject(roles = {}, files = { "check.mjs": checkerFor("alpha") }) {
  const place = scratch(files);
  const log = path.join(place.root, "steps.jsonl");
  const script = path.join(place.root, "agent.mjs");
  const table = Object.entries({ ...OBEDIENT, ...roles }).map(([role, answer]) => `${role}: ${answer}`);
  writeFiles(place.root, {
    [log]: "",
    [script]: `import fs from "node:fs";
import { spawnSync } from "node:child_process";
const step = JSON.parse(fs.readFileSync(process.env.RULESMITH_STEP, "utf8"));
fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(step) + "\\n");
const reply = await { ${table.join(",\n")} }[step.role](step, { fs, spawnSync, ...${JSON.stringify({ root: place.root, BIN })} });
console.log("Thinking…\\n" + JSON.stringify(reply));
`,
  });
  const startArgs = (args, task = "Write out.txt") => [
    "forge",
    "start",
    task,
    "--name",
    "t",
    "--agent-command",
    `node ${script}`,
    ...args,
  ];
  return {
    ...place,
    start: (args = ["--check", "node check.mjs"], task = undefined) => place.rulesmith(startArgs(args, task)),
    /** Starts it in the background. `ended` gives the exit status. */
    launch(args) {
      const child = spawn(process.execPath, [BIN, ...startArgs(args)], {
        cwd: place.project,
        env: place.env,
        stdio: "ignore",
      });
      return { child, ended: once(child, "exit").then(([status]) => status) };
    },
    state: (name = "t") => JSON.parse(place.read(`memory/forge-state-${name}.json`)),
    made: (file) => place.read(`memory/forge/t/${file}`),
    steps: () =>
      fs
        .readFileSync(log, "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

export async function until(condition) {
  while (!condition()) await sleep(25);
}
