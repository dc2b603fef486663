import path from "node:path";
import { expect, test } from "vitest";
import { snapshot } from "./support/installed.ts";
import { scratch, writeFiles } from "./support/scratch.ts";

const GONE = "/Users/ana/shop";
let made = 0;

function call(name, input, { cwd = GONE, gitBranch = "topic", id = `toolu_${made++}` } = {}) {
  return { type: "assistant", cwd, gitBranch, message: { content: [{ type: "tool_use", id, name, input }] } };
}
const bash = (command, options) => call("Bash", { command }, options);
const jsonl = (...entries) =>
  entries.map((entry) => (typeof entry === "string" ? entry : JSON.stringify(entry))).join("\n");

function replayed(place, text, ...args) {
  const file = path.join(place.root, "past.jsonl");
  writeFiles(place.root, { [file]: text });
  const { status, stdout, stderr } = place.rulesmith(["replay", file, "--json", ...args]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}
const linesBy = ({ rules }) =>
  Object.fromEntries(rules.map(({ rule, samples }) => [rule, samples.map(({ line }) => line)]));

test("a push is judged on the recorded branch, whatever is checked out today", () => {
  const result = replayed(
    scratch({}, { branch: "main" }),
    jsonl(bash("git push origin HEAD"), bash("git push origin HEAD", { gitBranch: "main" })),
  );
  expect(result.rules).toMatchObject([
    { rule: "git/protected-push", calls: 1, samples: [{ line: 2, branch: "main" }] },
  ]);
});

test("a project that is gone is judged as this one, even if this one's path needs quoting", () => {
  const commands = [
    `rm -rf ${GONE}/dist "${GONE}/out" '${GONE}/tmp'`,
    `rm -rf ${GONE}`,
    `rm -rf ${GONE}-old`,
    "rm -rf ../dist",
  ];
  const past = jsonl(...commands.map((command) => bash(command)), bash("rm -rf ../dist", { cwd: `${GONE}/web` }));
  const result = replayed(scratch({}, { name: "Ana's $hop" }), past);
  expect(result).toMatchObject({ relocated: [GONE], verdicts: { deny: 3, pass: 2 } });
});

test("a draft's cost is shown by rule, for edits too that the file already holds", () => {
  const place = scratch({
    "src/a.ts": "moment();\n",
    "draft.yaml": `version: 1
rules:
  - { id: use-pnpm, message: Use pnpm., command: { program: npm, subcommand: install } }
  - { id: no-moment, message: Use date-fns., edit: { files: ["src/**"], pattern: 'moment\\(' } }`,
  });
  const edit = (file, from, to) => call("Edit", { file_path: `${GONE}/src/${file}`, old_string: from, new_string: to });
  const past = jsonl(
    bash("npm install"),
    edit("a.ts", "now()", "moment()"),
    edit("gone.ts", "now()", "moment()"),
    edit("gone.ts", "a = moment()", "b = moment()"),
    bash("npm install"),
  );
  expect(replayed(place, past).rules).toEqual([]);
  const result = replayed(place, past, "--policy", "draft.yaml");
  expect(linesBy(result)).toEqual({ "no-moment": [2, 3], "use-pnpm": [1] });
  expect(result.verdicts.deny).toBe(4);
});

test("it changes nothing, masks secrets, and marks verdicts that rest on state that is gone", () => {
  const place = scratch({ "a.txt": "one\n", "b.txt": "one\n" });
  place.write({ "a.txt": "two\n" });
  const before = [snapshot(place.project), place.git("for-each-ref")];
  const commands = ["git checkout -- a.txt", "git checkout -- b.txt", "vercel --prod --token hunter2", "touch made"];
  const result = replayed(place, jsonl(...commands.map((command) => bash(command))));
  expect(result.rules).toMatchObject([
    { rule: "deploy/production", dependOnState: 0, samples: [{ subject: "vercel --prod --token ***" }] },
    { verdict: "save", dependOnState: 1 },
  ]);
  expect(result.unsurePasses.samples).toMatchObject([{ line: 2 }]);
  expect([snapshot(place.project), place.git("for-each-ref")]).toEqual(before);
  expect(place.rulesmith(["replay", path.join(place.root, "past.jsonl")]).stdout).toContain(
    "may have been different then",
  );
});

test("lines that cannot be read are counted, and the rest are judged", () => {
  const stop = () => JSON.stringify(bash("vercel --prod"));
  const odd = [{ type: "new-kind" }, { type: "assistant", message: { content: "text" } }, call("Glob", {})];
  const broken = ['{"type":"assist', "null", call("Bash", {}), "x".repeat(17 << 20)];
  const result = replayed(scratch(), jsonl(`\uFEFF${stop()}\r`, "\r", ...odd, ...broken, stop()));
  expect(result).toMatchObject({ lines: 9, skippedLines: 4, calls: 3, verdicts: { deny: 2 } });
  expect(result.skips.map(({ line }) => line)).toEqual([6, 7, 8, 9]);
});

test("by default it reads this project's sessions, with each subagent's call once, and not a namesake's", () => {
  const place = scratch({ "web/a.txt": "" });
  const folder = path.join(place.home, ".claude/projects", place.project.replace(/[^a-z\d]/gi, "-"));
  const here = { cwd: place.project };
  const inner = bash("dropdb app", here);
  expect(place.rulesmith(["replay"])).toMatchObject({ status: 0, stdout: expect.stringContaining("no transcripts") });
  writeFiles(place.home, {
    [`${folder}/s.jsonl`]: jsonl({ ...here, gitBranch: "topic", type: "progress", data: { message: inner } }),
    [`${folder}/s/subagents/agent-a.jsonl`]: jsonl(inner, bash("npm publish", here)),
    [`${folder}-web/t.jsonl`]: jsonl(bash("vercel --prod", { cwd: `${place.project}/web` })),
    [`${folder}-old/u.jsonl`]: jsonl(bash("fly deploy", { cwd: `${place.project}-old` })),
  });
  const result = JSON.parse(place.rulesmith(["replay", "--json"]).stdout);
  expect(result).toMatchObject({ calls: 3, repeatedCalls: 1, relocated: [] });
  expect(result.rules.map(({ rule }) => rule)).toEqual(["data/reset", "deploy/production", "deploy/publish"]);
});

test.each([[["missing.jsonl"]], [["--policy", "missing.yaml"]]])("%j is bad usage, and is named", (args) => {
  expect(scratch().rulesmith(["replay", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("missing."),
  });
});
