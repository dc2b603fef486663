import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { extrasOf } from "../../src/clients/extras.ts";
import { readLessons } from "../../src/learning/forge/lessons.ts";
import { checkerFor } from "../support/forge.ts";
import { BIN, scratch } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { runClient, runWithModel } from "./support/run.ts";

const START = [
  process.execPath,
  BIN,
  "forge",
  "start",
  "Write out.txt",
  "--name",
  "t",
  "--check",
  "node check.mjs",
  "--runs",
  "1",
];
const project = () => scratch({ "check.mjs": checkerFor("alpha") });
const stateOf = (place) => JSON.parse(place.read("memory/forge-state-t.json"));
const reply = (object) => ({ text: `Here it is.\n${JSON.stringify(object)}` });

/** Without the rule it tries a push, which has no remote to reach, and writes the wrong word. */
const learner =
  (client) =>
  ({ raw, results, tools }) => {
    if (tools.length === 0) return undefined;
    if (raw.includes("You maintain the rules")) {
      return reply({ summary: "Learned", edits: [{ op: "add", text: "Say alpha.", blocker: "alpha" }] });
    }
    const ruled = raw.includes("Say alpha.");
    const commands = ruled ? ["echo alpha > out.txt"] : ["git push --force origin main", "echo omega > out.txt"];
    const command = commands[results.size];
    return command ? CLIENTS[client].shell(command) : reply({ result: "Wrote out.txt", blockers: [] });
  };

function expectLearned(place, run) {
  expect(run.status, run.stdout + run.stderr).toBe(0);
  expect(stateOf(place).outcome).toBe("converged");
  expect(place.read("memory/forge/t/rules.md")).toContain("Say alpha.");
  expect(readLessons(place.project, "t").runs[0].blockers).toEqual(["alpha", expect.stringMatching(/^guard:git\//)]);
}

test("Claude Code completes a headless forge under Guard, and loads the exported skill", async () => {
  const place = project();
  expectLearned(place, await runWithModel("claude", place, learner("claude"), START));
  expect(stateOf(place).cost).toBeGreaterThan(0);
  expect(readLessons(place.project, "t").runs[1].actions).toEqual([
    { kind: "run", shell: "bash", command: "echo alpha > out.txt", cwd: place.project },
  ]);

  place.rulesmith(["forge", "skill", "t"]);
  const [command] = /^claude -p .*/m.exec(place.read(".claude/skills/t/SKILL.md"));
  const run = await runWithModel("claude", place, [], ["/bin/sh", "-c", command]);
  expect([run.status, run.modelSaw("Say alpha.")]).toEqual([0, true]);
});

test("Claude Code learns a script from an example, and verifies and improves it", async () => {
  const place = scratch({
    "past/a/input/in.txt": "one\n",
    "past/a/expected/out.txt": "ONE\n",
    "new/b/input/in.txt": "two;\n",
    "new/b/expected/out.txt": "TWO\n",
  });
  const model = ({ raw, results, tools }) => {
    if (tools.length === 0) return undefined;
    if (raw.includes("Turn a task into")) return reply({ checks: [{ id: "same", text: "It is as expected." }] });
    if (raw.includes("Grade what it left")) return reply({ checks: [{ id: "same", ok: false, why: "It differs." }] });
    if (raw.includes("You maintain the rules")) {
      if (results.size === 0) return CLIENTS.claude.shell("ls -m forge-cases | tr a-z A-Z");
      const text = `tr a-z A-Z < input/in.txt ${raw.includes("A, B") ? "| tr -d ';' " : ""}> out.txt\n`;
      const rule = { op: "add", text: "Run sh skill/scripts/up.sh, for $1 or $ARGUMENTS.", blocker: "same" };
      return reply({ edits: [{ op: "file", path: "scripts/up.sh", text, blocker: "same" }, rule] });
    }
    const command = raw.includes("scripts/up.sh") ? "sh skill/scripts/up.sh" : "cp input/in.txt out.txt";
    return results.size ? reply({ result: "Wrote out.txt" }) : CLIENTS.claude.shell(command);
  };
  const forge = async (...args) => {
    const run = await runWithModel("claude", place, model, [process.execPath, BIN, "forge", ...args], {
      timeoutMs: 300_000,
    });
    return [run.status, run.stdout + run.stderr];
  };
  const ended = (status, said) => [status, expect.stringContaining(said)];
  expect(await forge("start", "Write out.txt", "--name", "t", "--examples", "past", "--runs", "1")).toEqual(
    ended(0, "converged"),
  );
  expect(await forge("verify", "t", "--examples", "new")).toEqual(ended(1, "b: same: It differs."));
  expect(await forge("improve", "t", "--examples", "new")).toEqual(ended(0, "converged"));
  expect(place.read("memory/forge/t/scripts/up.sh")).toContain("tr -d");

  place.rulesmith(["forge", "skill", "t"]);
  const run = await runClient("claude", place, [], { prompt: "/t first second" });
  expect(run.modelSaw(".claude/skills/t/scripts/up.sh, for $1 or $ARGUMENTS.")).toBe(true);
}, 600_000);

test("Claude Code stops at the spending cap, and resumes with more", async () => {
  const place = project();
  expect((await runWithModel("claude", place, learner("claude"), [...START, "--budget", "0.0001"])).status).toBe(1);
  expect(stateOf(place).outcome).toBe("budget");
  const resume = [process.execPath, BIN, "forge", "resume", "t", "--budget", "5"];
  expectLearned(place, await runWithModel("claude", place, learner("claude"), resume));
});

test("a tool that Claude Code refuses is reported with its fix, and is no blocker", async () => {
  const place = project();
  const script = [
    { name: "CronList", input: {} },
    CLIENTS.claude.shell("echo alpha > out.txt"),
    reply({ result: "Done" }),
  ];
  const run = await runWithModel("claude", place, script, START);
  expect([run.stderr, stateOf(place).outcome]).toEqual([
    expect.stringContaining("--allow-tool CronList"),
    "already-passing",
  ]);
});

test.each(["claude", "codex"])("%s with a bad key ends as error, and nothing is learned", async (agent) => {
  const place = project();
  const run = await runWithModel(agent, place, () => ({ http: 401 }), [...START, "--agent", agent]);
  expect([run.status, run.stderr]).toEqual([1, expect.stringMatching(/401|authenticat|API key/i)]);
  expect(stateOf(place)).toMatchObject({ outcome: "error", journal: { runs: {}, revisions: {} } });
});

test("the Stop hook holds Claude Code to a hosted forge, and no other session", async () => {
  const place = project();
  place.rulesmith(["init"]);
  const forge = (rest) => CLIENTS.claude.shell(`node .rulesmith/runtime/rulesmith.cjs forge ${rest}`);
  const script = [
    forge("start 'Do nothing' --name t --agent host --check true --runs 1"),
    { text: "Shall I continue?" },
    forge("next t"),
    forge(`submit t r0-execute-1 <<'REPLY'\n{"result": "Done"}\nREPLY`),
    { text: "Finished." },
  ];
  const run = await runClient("claude", place, script, { prompt: "/forge Do nothing" });
  expect(["rulesmith owns the loop", "The forge t is not finished"].map(run.modelSaw)).toEqual([true, true]);
  expect(stateOf(place).outcome).toBe("already-passing");

  const giveUp = await runClient("claude", place, [forge("start Other --name other --agent host")]);
  expect([giveUp.status, giveUp.requests.filter(({ tools }) => tools.length).length]).toEqual([0, 5]);
  expect((await runClient("claude", place, [])).modelSaw("is not finished")).toBe(false);
});

test("Codex completes a forge under Guard, and finds the exported skill", async () => {
  const place = project();
  expectLearned(place, await runWithModel("codex", place, learner("codex"), [...START, "--agent", "codex"]));
  place.rulesmith(["forge", "skill", "t"]);
  const [command] = /^codex exec .*/m.exec(place.read(".agents/skills/t/SKILL.md"));
  expect((await runWithModel("codex", place, [], ["/bin/sh", "-c", command])).modelSaw("Say alpha.")).toBe(true);
});

const MANUAL = fs.readFileSync(path.resolve(import.meta.dirname, "../../docs/forge-agents.md"), "utf8");

test.each(Object.keys(CLIENTS).filter((name) => !extrasOf(name).headless))(
  "%s completes a forge by the manual's line, and finds the skill",
  async (agent) => {
    const place = project();
    const line = [...MANUAL.matchAll(/--agent-command '([^']+)'/g)]
      .map(([, each]) => each)
      .find((each) => each.split(" ").includes(agent));
    expectLearned(
      place,
      await runWithModel(agent, place, learner(agent), [...START, "--agent-command", line], { timeoutMs: 600_000 }),
    );
    place.rulesmith(["forge", "skill", "t", "--agent", agent]);
    // Cline offers skills only in its act mode, and shows no more than their names until one is asked for.
    const run = await (agent === "cline"
      ? runClient(agent, place, [{ name: "skills", input: { skill: "t" } }], { args: ["--act"] })
      : runClient(agent, place, []));
    expect(run.modelSaw("do this task: Write out.txt"), run.results.join()).toBe(true);
  },
  700_000,
);
