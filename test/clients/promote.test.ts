import { expect, test } from "vitest";
import { BIN, scratch } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { runClient, runWithModel } from "./support/run.ts";

const LESSON = "Never run `./build.sh --fast`; run `./build.sh`.";
const MESSAGE = "A fast build leaves out the index. Run `./build.sh` with no option.";
const FILES = {
  "build.sh": '#!/bin/sh\necho "${1:-full}" > out.txt\n',
  "check.sh":
    '#!/bin/sh\ngrep -q full out.txt && echo "ok 1 - index" || echo "not ok 1 - index # the index is missing"\n',
};

const says = (reply) => ({ text: JSON.stringify(reply) });

test("a forge learns a rule, the agent ignores it, it is promoted, and the next run is blocked", async () => {
  const place = scratch(FILES);
  const rulesmith = (script, ...args) => runWithModel("claude", place, script, [process.execPath, BIN, ...args]);
  const { shell } = CLIENTS.claude;
  expect(place.rulesmith(["init"]).status).toBe(0);

  // The model builds fast until it is given the rule, and once more after that.
  let runsUnderRule = 0;
  const forging = ({ prompts, results, tools }) => {
    const prompt = prompts.join("\n");
    if (tools.length === 0) return undefined;
    if (prompt.includes("Did it follow its rules?"))
      return says({ checks: [], rules: [{ id: "R1", followed: false }] });
    if (!prompt.includes("Do this task")) {
      const edits = prompt.includes(LESSON) ? [] : [{ op: "add", text: LESSON, blocker: "index" }];
      return says({ summary: "Build in full", edits });
    }
    if (results.size > 0) return says({ result: "Built it", blockers: [] });
    return shell(prompt.includes(LESSON) && ++runsUnderRule !== 2 ? "./build.sh" : "./build.sh --fast");
  };
  const forged = await rulesmith(
    forging,
    "forge",
    "start",
    "Build the site",
    "--name",
    "site",
    "--check",
    "./check.sh",
    "--runs",
    "1",
    "--rounds",
    "3",
  );
  expect(place.read("memory/forge/site/rules.md"), forged.stderr).toContain(LESSON);
  expect(place.read("memory/forge/site/report.md")).toContain("rulesmith promote --forge site");

  // Its first proposal would also stop the runs that passed.
  const proposing = ({ prompts }) => {
    const isFixing = prompts.join("\n").includes("a run that passed");
    const command = { program: "build.sh", flags: isFixing ? "--fast" : undefined };
    const examples = { stops: ["./build.sh --fast"], passes: ["cat build.sh"] };
    return says({ answers: [{ for: "P1", rules: [{ id: "full-build", message: MESSAGE, command, examples }] }] });
  };
  const promoted = await rulesmith(proposing, "promote", "--forge", "site", "--yes", "--json");
  expect(promoted.status, promoted.stderr).toBe(0);
  expect(JSON.parse(promoted.stdout).rules).toMatchObject([
    { command: { flags: "--fast" }, source: { file: "memory/forge/site/rules.md", text: LESSON } },
  ]);

  const next = await runClient("claude", place, [
    shell("./build.sh --fast"),
    shell("cat out.txt"),
    shell("./build.sh"),
  ]);
  expect(next.results[0]).toContain(MESSAGE);
  expect(next.results[1]).toContain("No such file");
  expect(place.read("out.txt")).toBe("full\n");
});

test("Codex proposes a rule", async () => {
  const place = scratch({ "AGENTS.md": LESSON });
  const examples = { stops: ["./build.sh --fast"], passes: ["./build.sh"] };
  const rule = { id: "full-build", message: MESSAGE, command: { program: "build.sh", flags: "--fast" }, examples };
  const command = [process.execPath, BIN, "promote", "--agent", "codex", "--yes"];
  const run = await runWithModel("codex", place, () => says({ answers: [{ for: "P1", rules: [rule] }] }), command);
  expect([run.status, run.modelSaw(LESSON)], run.stderr).toEqual([0, true]);
  expect(place.rulesmith(["check", "./build.sh --fast"]).stdout).toContain(MESSAGE);
});
