import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";
import { checkerFor, forgeProject, until } from "./support/forge.ts";

const ONE_RUN = ["--check", "node check.mjs", "--runs", "1"];
const isAlive = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);

test.each([
  [["--check", "no-such-checker"], /checker.*could not run/],
  [["--check", "node gone.mjs"], /no file gone.mjs/],
  [["--check", "node broken.mjs"], /SyntaxError/],
  [["--check", "true", "--setup", "exit 3"], /setup.*status 3/],
  [["--agent-command", "no-such-agent -p"], /no-such-agent.*not found/],
])("%j is reported before anything is spent, and does not use up the name", (args, message) => {
  const place = forgeProject({}, { "broken.mjs": "}" });
  expect(place.start(args)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect([place.state().outcome, place.steps()]).toEqual(["error", []]);
  expect(place.start(["--check", "true", "--runs", "1"]).status).toBe(0);
});

test.each([
  [["--cases", "empty"], /--cases empty is empty/],
  [["--holdout", "nowhere"], /not a folder/],
  [["--cases", "some", "--holdout", "some"], /overlap/],
  [["--rounds", "2"], /3 to 7/],
  [["--name", "../Up"], /lower-case/],
])("%j is bad usage", (args, message) => {
  const place = forgeProject({}, { "empty/.gitkeep": "", "some/a": "" });
  expect(place.start(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(place.has("memory")).toBe(false);
});

test("a missing client or login is named", () => {
  const place = forgeProject({}, { "bin/claude": "#!/bin/sh\nexit 1\n", "bin/.keep": "" });
  const start = (agent) =>
    place.rulesmith(["forge", "start", "Task", "--agent", agent], { env: { PATH: `${place.project}/bin` } }).stderr;
  expect(start("codex")).toContain("npm install -g @openai/codex");
  expect(start("claude")).toContain("claude auth login");
});

test("an agent that fails teaches nothing, and the forge resumes", () => {
  const place = forgeProject({
    revise: (_, { fs, root }) =>
      fs.existsSync(`${root}/fixed`)
        ? { summary: "", edits: [{ op: "add", text: "alpha", blocker: "alpha" }] }
        : { edits: 5 },
  });
  expect(place.start(ONE_RUN)).toMatchObject({ status: 1, stderr: expect.stringContaining("malformed 3 times") });
  expect(place.steps().at(-1).prompt).toMatch(/not accepted.*"edits"/s);
  expect(place.state()).toMatchObject({ outcome: "error", rounds: [] });
  expect(place.made("report.md")).toContain("forge resume t");
  place.write({ [path.join(place.root, "fixed")]: "" });
  expect(place.rulesmith(["forge", "resume", "t"]).status).toBe(0);
  expect(place.steps().filter(({ round }) => round === 0)).toHaveLength(1);
});

const hangsOnce = async ({ id, rules }, { fs, root }) => {
  if (id === "r1-execute-2" && !fs.existsSync(`${root}/pid`)) {
    fs.writeFileSync(`${root}/pid.new`, `${process.pid}`);
    fs.renameSync(`${root}/pid.new`, `${root}/pid`);
    await new Promise((resolve) => setTimeout(resolve, 600_000));
  }
  fs.writeFileSync("out.txt", rules.map(({ text }) => text).join());
  return { result: "Done" };
};

test.each([
  ["SIGINT", "stopped"],
  ["SIGKILL", null],
  ["forge stop", "stopped"],
])("after %s no child is left, and resume repeats no finished step", async (how, outcome) => {
  const place = forgeProject({ execute: hangsOnce });
  const pidFile = path.join(place.root, "pid");
  const { child, ended } = place.launch(["--check", "node check.mjs", "--runs", "2"]);
  await until(() => place.has(pidFile) && place.state().journal.runs["r1-execute-1"]);
  expect(place.rulesmith(["forge", "resume", "t"]).stderr).toContain("already running");
  if (how === "forge stop") expect(place.rulesmith(["forge", "stop", "t"]).status).toBe(0);
  else child.kill(how);
  expect(await ended).toBe(outcome ? 1 : null);
  await until(() => !isAlive(place.read(pidFile)));
  expect(place.state().outcome).toBe(outcome);

  expect(place.rulesmith(["forge", "resume", "t"]).status).toBe(0);
  const ids = place.steps().map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual(["r1-execute-2"]);
});

test("a kill while the checker runs does not cost the execution", async () => {
  const wait = `const mark = process.env.TMPDIR + "/checking";
if (out && !fs.existsSync(mark)) { fs.writeFileSync(mark, ""); setTimeout(() => {}, 600000); }`;
  const place = forgeProject({}, { "check.mjs": checkerFor("alpha") + wait });
  const { child, ended } = place.launch(ONE_RUN);
  await until(() => place.has(`${place.env.TMPDIR}/checking`));
  child.kill("SIGKILL");
  await ended;
  expect(place.rulesmith(["forge", "status", "t"]).stdout).toContain("interrupted");
  expect(place.rulesmith(["forge", "resume", "t"]).status).toBe(0);
  expect(place.steps().filter(({ id }) => id === "r1-execute-1")).toHaveLength(1);
});
