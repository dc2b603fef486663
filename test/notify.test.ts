import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { workflowText } from "../src/features/notify/workflow.ts";
import { openWorkspace } from "../src/workspace/open.ts";
import { startGitHub } from "./support/github.ts";
import { BIN, scratch } from "./support/scratch.ts";

async function setUp(prompts) {
  const place = scratch(Object.fromEntries(prompts.map(([name, text]) => [`tasks/prompts/${name}`, text])));
  const github = await startGitHub();
  const options = { cwd: place.project, env: { ...place.env, ...github.env }, extendEnv: false, reject: false };
  return { place, github, notify: () => execa(process.execPath, [BIN, "inbox", "notify"], options) };
}

const states = ({ issues }) => issues.map(({ title, state, state_reason }) => `${title} ${state_reason ?? state}`);
const three = ["a", "b", "c"].map((name) => [`${name}.md`, `# Handover: ${name.toUpperCase()}\n`]);

test("each prompt gets one labelled issue, which closes when the prompt goes", async () => {
  const { place, github, notify } = await setUp([...three, ["archive/old.md", "# Old\n"]]);
  expect((await notify()).stdout).toContain("Opened #1 for tasks/prompts/a.md");
  expect([github.labels, github.issues[0].labels]).toEqual([["ops-prompt"], [{ name: "ops-prompt" }]]);
  place.rulesmith(["inbox", "done", "a"]);
  fs.rmSync(path.join(place.project, "tasks/prompts/b.md"));
  await notify();
  expect(states(github)).toEqual(["A completed", "B not_planned", "C open"]);
  place.write({ "tasks/prompts/a.md": "# Another\n" });
  expect((await notify()).exitCode).toBe(0);
  expect(states(github).slice(3)).toEqual(["Another open"]);
});

test("a re-run over several pages writes nothing, whatever people did to the issues", async () => {
  const { github, notify } = await setUp(Array.from({ length: 230 }, (_, n) => [`${n}.md`, "# The same\n"]));
  const labels = [{ name: "ops-prompt" }];
  github.issues.push({ number: 1, state: "open", labels, body: null });
  github.issues.push({ number: 2, state: "open", labels, body: "<!-- rulesmith:v1 prompt=x.md -->", pull_request: {} });
  await notify();
  Object.assign(github.issues[2], { state: "closed", title: "Renamed" });
  github.writes = 0;
  expect((await notify()).stdout).toBe("The issues already match the inbox.");
  expect([github.issues.length, github.writes]).toEqual([232, 0]);
  expect(github.issues.filter(({ state }) => state === "closed")).toHaveLength(1);
});

test("an issue that was made though its answer was lost is not made again", async () => {
  const { github, notify } = await setUp(three);
  github.interfere = ({ body }, carryOut) => (body?.title === "B" ? carryOut() && [502, {}] : undefined);
  expect(await notify()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("502") });
  expect((await notify()).exitCode).toBe(0);
  expect(states(github)).toEqual(["A open", "B open", "C open"]);
});

test("one refused prompt fails the run and holds up no other", async () => {
  const { github, notify } = await setUp(three);
  github.interfere = ({ body }) => (body?.title === "A" ? [422, {}] : undefined);
  expect(await notify()).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("No issue for") });
  expect(states(github)).toEqual(["B open", "C open"]);
});

test("names and headings stay text", async () => {
  const title = '${{ github.token }} "$(echo x)" <b>';
  const { github, notify } = await setUp([["@team `x` --> (é)\n.md", `# ${title}\n`]]);
  await notify();
  await notify();
  expect(states(github)).toEqual([`${title} open`]);
  expect(github.issues[0].body.split("\n\n").slice(0, 2)).toEqual([
    expect.stringMatching(/^<!-- rulesmith:v1 prompt=[\w%.-]+ -->$/),
    expect.stringMatching(/^A prompt is waiting: \[`` tasks\/prompts\/@team `x` --> \(é\) \.md ``\]\([^\s()]+\)$/),
  ]);
});

test("outside a workflow it says what to set", () => {
  const { status, stderr } = scratch().rulesmith(["inbox", "notify"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("GITHUB_TOKEN")]);
});

test("the workflow asks for the least, and follows a main branch of another name", () => {
  const place = scratch();
  const workflow = () => parse(workflowText(openWorkspace(place.project, { env: place.env })));
  expect(workflow().permissions).toEqual({ contents: "read", issues: "write" });
  expect(workflow().on.push.branches).toEqual(["main"]);
  place.git("remote", "remove", "origin");
  place.git("branch", "-m", "main", "master");
  expect([workflow().on.push.branches, workflow().jobs.notify.steps[0].with.ref]).toEqual([["master"], "master"]);
});
