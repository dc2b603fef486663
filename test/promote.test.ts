import path from "node:path";
import { describe, expect, test } from "vitest";
import { forgeProject } from "./support/forge.ts";
import { promoteWith, USE_PNPM } from "./support/promote.ts";
import { scratch, writeFiles } from "./support/scratch.ts";

const POLICY = ".rulesmith/policy.yaml";
const COMMENTED = "# Ours.\nversion: 1\ndisable: [data] # no database here\n";
const PROSE =
  "# Rules\n\n- Never run `npm install`; use `pnpm add`.\n- Never run `git reset --hard`.\n- Don't write clever code.\n";
const ANSWERS = [
  { for: "P1", rules: [USE_PNPM] },
  { for: "P2", enforced: ["git reset --hard"] },
  { for: ["P3"], advice: "needs judgement" },
];

const project = (prose = PROSE, more = {}) => scratch({ "CLAUDE.md": prose, [POLICY]: COMMENTED, ...more });
const verdictOf = (place, command) =>
  JSON.parse(place.rulesmith(["check", "--batch"], { input: JSON.stringify({ command }) }).stdout);
const rowsOf = ({ prohibitions }) => prohibitions.map(({ line, status, rules }) => [line, status, ...rules]);

test("a rule is shown, written on --yes beside the comments, enforced, and not added twice", () => {
  const place = project();
  const shown = promoteWith(place, [ANSWERS], []);
  expect(rowsOf(shown.result)).toEqual([
    [3, "proposed", "use-pnpm"],
    [4, "enforced", "git/reset-hard"],
    [5, "advice"],
  ]);
  expect(place.read(POLICY)).toBe(COMMENTED);

  const { stdout } = place.rulesmith(["promote", "finish", "--yes"]);
  expect(stdout).toMatch(/CLAUDE\.md:4 +already enforced +Never run `git reset --hard`\.\n +↳ by git\/reset-hard/);
  expect(stdout).toContain("+  - id: use-pnpm");
  const written = place.read(POLICY);
  expect(written.startsWith(COMMENTED)).toBe(true);
  expect(verdictOf(place, "cd web && npm install")).toEqual({ verdict: "deny", rule: "use-pnpm" });
  expect(place.rulesmith(["test"]).status).toBe(0);

  const again = promoteWith(place, [ANSWERS.slice(1)]);
  expect(again.steps[0].prohibitions.map(({ id }) => id)).toEqual(["P2", "P3"]);
  expect(rowsOf(again.result)[0]).toEqual([3, "enforced", "use-pnpm"]);
  expect(place.rulesmith(["promote", "finish", "--yes"]).status).toBe(0);
  expect(place.read(POLICY)).toBe(written);
});

describe("a check before a step", () => {
  const prose =
    "- Run `npm test` before you commit.\n- Before you finish, `npx tsc --noEmit` must pass.\n- Never commit junk.\n";
  const tested = {
    id: "tested",
    message: "Run `npm test` first.",
    command: { program: "git", subcommand: "commit" },
    unless: { passed: { program: "npm", subcommand: "test" } },
    examples: { stops: ["git commit -m x"], passes: [["npm test", "git commit -m x"]] },
  };
  const typed = (run) => ({
    id: "typed",
    message: "Fix the type errors.",
    stop: { changed: "**/*.ts" },
    unless: { run },
    examples: { stops: [{ write: "a.ts" }], passes: [{ write: "a.md" }] },
  });

  test("is found in the prose, and becomes a rule", () => {
    const place = project(prose);
    const answers = [
      { for: "P1", rules: [tested] },
      { for: "P2", rules: [typed("npx tsc --noEmit")] },
      { for: "P3", skip: true },
    ];
    expect(rowsOf(promoteWith(place, [answers]).result).slice(0, 2)).toEqual([
      [1, expect.any(String), "tested"],
      [2, expect.any(String), "typed"],
    ]);
    expect(verdictOf(place, "git commit -m x")).toEqual({ verdict: "deny", rule: "tested" });
    expect(verdictOf(place, "npm test && git commit -m x")).toEqual({ verdict: "pass" });
  });

  test("is refused if it runs a command of the model's own, or its sentence asks for no check", () => {
    const answers = [
      { for: "P1", skip: true },
      { for: "P2", rules: [typed("npx tsc --noEmit; touch x")] },
      { for: "P3", rules: [tested] },
    ];
    const { result, steps } = promoteWith(project(prose), [answers]);
    expect(result.written).toBe(false);
    expect(JSON.stringify(steps.at(-1))).toMatch(/does not give in backticks.*stops everyday work/);
  });
});

test("doctor says when the sentence behind a rule has gone", () => {
  const place = project("Intro. Never run\r\n`npm install` in this cafe\u0301.\r\n");
  place.rulesmith(["init"]);
  expect(promoteWith(place, [ANSWERS.slice(0, 1)]).result.written).toBe(true);
  expect(place.rulesmith(["doctor"]).stdout).not.toContain("no longer in");
  place.write({ "CLAUDE.md": "Intro.\n" });
  expect(place.rulesmith(["doctor"]).stdout).toContain("no longer in CLAUDE.md");
});

describe("the gate", () => {
  const ruled = (prose, rule) =>
    promoteWith(project(prose), [[{ for: "P1", rules: [{ ...USE_PNPM, command: undefined, ...rule }] }]]);
  const examples = (stop, pass = "true") => ({ stops: [stop], passes: [pass] });
  const commit = { command: { program: "git", subcommand: "commit" }, examples: examples("git commit") };
  const allOfNpm = { command: { program: "npm" }, examples: examples("npm ci") };

  test.each([
    ["not a valid rule", "Never do it.", { command: { programme: "npm" } }],
    ["not a valid rule", "Never do it.", { ...allOfNpm, disable: ["git"] }],
    ["at least one example", "Never do it.", { ...allOfNpm, examples: { stops: ["npm ci"] } }],
    ["does not stop its own example", "Never do it.", { ...allOfNpm, examples: examples("yarn") }],
    ["does not pass its own example", "Never do it.", { ...allOfNpm, examples: examples("npm ci", "npm test") }],
    ["`npm test`", "Never run `npm ci`.", allOfNpm],
    ["`git status`", "Never use git.", { command: { program: "git" }, examples: examples("git gc") }],
    ["git commit -m", "Never commit secrets.", commit],
    ["git commit -m", "Never commit secrets.", { ...commit, verdict: "ask" }],
    ["git commit -m", "Never commit without asking.", commit],
    [
      "an ordinary edit",
      "Never edit generated code.",
      { path: { files: "src/**" }, examples: examples({ write: "src/gen.ts" }) },
    ],
    [
      "an ordinary edit",
      "Never return early.",
      { edit: { files: "lib/*.go", pattern: "return" }, examples: examples("return") },
    ],
  ])("refuses with %s: %s", (reason, prose, rule) => {
    const { result, steps } = ruled(prose, rule);
    expect(steps.map(({ id }) => id)).toEqual(["propose-1", "mend-1"]);
    expect(steps[1].prompt.split("last chance")[1]).toContain(reason);
    expect(result).toMatchObject({
      written: false,
      prohibitions: [{ status: "advice", why: expect.stringContaining(reason) }],
    });
  });

  test.each([
    ["Use pnpm, not npm.", allOfNpm],
    ["npm は使わないでください。", allOfNpm],
    ["Never commit without asking.", { ...commit, verdict: "ask" }],
    ["Never edit README.md.", { path: { files: "README.md" }, examples: examples({ write: "README.md" }) }],
    [
      "Never import without the extension.",
      { edit: { files: "**/*.ts", pattern: 'from "\\./\\w+"' }, examples: examples('import a from "./a";') },
    ],
    ["不要使用 moment。", { edit: { files: "**/*.ts", pattern: "moment\\(" }, examples: examples("moment()") }],
  ])("keeps a rule for: %s", (prose, rule) => {
    expect(ruled(prose, rule).result).toMatchObject({
      written: true,
      rules: [{ source: { file: "CLAUDE.md", line: 1, text: prose } }],
    });
  });

  test("a rule that Guard has already is not added", () => {
    const rule = {
      command: { program: "git", subcommand: "reset", flags: "--hard" },
      examples: examples("git reset --hard"),
    };
    const { result } = ruled("Never reset hard.", rule);
    expect([result.written, rowsOf(result)]).toEqual([false, [[1, "enforced", "git/reset-hard"]]]);
  });

  test("what Guard stops only on today's branch, or for today's files, is not covered", () => {
    const place = scratch({ "CLAUDE.md": "Never run `git add -A`.\nNever run `git push`.\n" }, { branch: "main" });
    place.write({ ".env": "KEY=1\n" });
    expect([verdictOf(place, "git add -A").verdict, verdictOf(place, "git push").verdict]).toEqual(["deny", "deny"]);
    const result = JSON.parse(place.rulesmith(["promote", "--no-model", "--json"]).stdout);
    expect(rowsOf(result)).toEqual([
      [1, "unenforced"],
      [2, "unenforced"],
    ]);
  });

  test("staging a secret is covered, even where the project has no such file yet", () => {
    const { stdout } = project("Never run `git add .env`.\n").rulesmith(["promote", "--no-model", "--json"]);
    expect(rowsOf(JSON.parse(stdout))).toEqual([[1, "enforced", "secrets/stage"]]);
  });

  test("a false claim of enforcement goes back, and a fixed rule is kept", () => {
    const { result } = promoteWith(project(), [
      [{ for: "P1", enforced: ["npm install"] }, ...ANSWERS.slice(1)],
      ANSWERS.slice(0, 1),
    ]);
    expect(rowsOf(result)[0]).toEqual([3, "proposed", "use-pnpm"]);
  });

  test("two sentences that say the same make one rule, which takes no other rule's id or source", () => {
    const ours = `${COMMENTED}rules:\n  - { id: use-pnpm, message: No yarn., command: { program: yarn } }\n`;
    const place = project("Never run `npm i`.\n\nDon't install with npm.\n", { [POLICY]: ours });
    const rule = { ...USE_PNPM, source: { file: "other.md", text: "made up" } };
    const { result } = promoteWith(place, [[{ for: ["P1", "P2"], rules: [rule] }]]);
    expect(result.rules).toMatchObject([{ id: "use-pnpm-2", source: { file: "CLAUDE.md" } }]);
    expect(verdictOf(place, "yarn add x").rule).toBe("use-pnpm");
  });

  test("a rule that a person has switched off does not come back", () => {
    const place = project("Never run `npm install`.\n");
    promoteWith(place, [ANSWERS.slice(0, 1)]);
    place.write({ [POLICY]: place.read(POLICY).replace("[data]", "[use-pnpm]") });
    const { result, steps } = promoteWith(place, [ANSWERS.slice(0, 1)]);
    expect([steps, result.written, result.prohibitions[0].why]).toEqual([
      [],
      false,
      "the policy switches off use-pnpm",
    ]);
  });

  test("a sentence that the model found counts only if it stands in the file", () => {
    const place = project("Don't be clever.\n\nPackages come\nfrom pnpm.\n");
    const answer = (quote) => [
      { for: "P1", skip: true },
      { line: 1, quote, rules: [USE_PNPM] },
    ];
    const { result, steps } = promoteWith(place, [answer("Never use npm."), answer("Packages come from pnpm.")]);
    expect(steps[1].prompt).toContain("is not in CLAUDE.md");
    expect(rowsOf(result)).toEqual([[3, "proposed", "use-pnpm"]]);
  });
});

test("past transcripts show what a rule would have stopped", () => {
  const place = project();
  const call = (command, id) => ({
    type: "assistant",
    cwd: place.project,
    message: { content: [{ type: "tool_use", id, name: "Bash", input: { command } }] },
  });
  const lines = [call("npm install left-pad", "a"), call("ls", "b")]
    .map((each) => `${JSON.stringify(each)}\n`)
    .join("");
  writeFiles(place.home, { [`.claude/projects/${place.project.replace(/[^a-zA-Z0-9]/g, "-")}/one.jsonl`]: lines });
  expect(promoteWith(place, [ANSWERS], []).result.past).toMatchObject({
    calls: 2,
    rules: [{ rule: "use-pnpm", calls: 1, samples: ["npm install left-pad"] }],
  });
});

test("with no model, it says which forbidden commands Guard stops today", () => {
  const place = project(PROSE, {
    "AGENTS.md": "\uFEFF# 規則\r\n\r\n`git push --force` は禁止。\r\n",
    ".claude/rules/a/b.md": "Be kind.\n",
  });
  writeFiles(place.root, { "bin/claude": "#!/bin/sh\nexit 1\n" });
  const env = { PATH: `${path.join(place.root, "bin")}:${place.env.PATH}` };
  const { stdout, status } = place.rulesmith(["promote"], { env });
  expect(status).toBe(0);
  expect(stdout).toContain("`npm install` is not stopped");
  expect(stdout).toMatch(/AGENTS\.md:3 +already enforced.*\n.*`git push --force` is denied \(git\/force-push\)/);
  expect(stdout).toContain("No prohibitions found in .claude/rules/a/b.md.");
  expect(stdout).toContain("No model is available");
  expect(place.rulesmith(["promote", "--agent", "claude"], { env }).status).toBe(1);
});

describe("from a forge", () => {
  const forged = () => {
    const place = forgeProject();
    place.start(["--check", "node check.mjs", "--runs", "1"]);
    return place;
  };
  const promoted = (place) => promoteWith(place, [ANSWERS.slice(0, 1)], ["--forge", "t"]).result;

  test("with no recorded calls, it says that the runs could not be tested", () => {
    expect(promoted(forged())).toMatchObject({
      prohibitions: [{ file: "memory/forge/t/rules.md", line: 3, text: "Say alpha.", status: "proposed" }],
      notes: [expect.stringContaining("recorded no calls")],
    });
  });

  test("a rule must stop a call of a failing run, and none of a passing run", () => {
    const place = forged();
    const [failing, passing] = Object.keys(place.state().journal.runs);
    const recorded = (run, command) =>
      place.write({
        [`memory/forge/t/runs/${run}/calls.json`]: { version: 1, calls: [{ kind: "run", command, cwd: "." }] },
      });
    recorded(failing, "yarn add left-pad");
    expect(promoted(place).prohibitions[0].why).toContain("stops no call of the runs that failed");
    recorded(failing, "npm i left-pad");
    expect(promoted(place).prohibitions[0].status).toBe("proposed");
    recorded(passing, "npm install");
    expect(promoted(place).prohibitions[0].why).toContain(`\`npm install\` in ${passing}, a run that passed`);
  });
});

describe("bad input leaves the policy as it was", () => {
  test("a file with no prohibitions costs no step", () => {
    const { result, steps } = promoteWith(project("Hello.\n"), [ANSWERS]);
    expect([steps, result.prohibitions]).toEqual([[], []]);
  });

  test.each([["no JSON"], ['{"answers": "all fine"}'], ['{"answers": []}']])("a reply of %s", (reply) => {
    const place = project();
    const { status, stderr, steps } = promoteWith(place, [reply]);
    expect([status, steps.length, place.read(POLICY)]).toEqual([1, 3, COMMENTED]);
    expect(stderr).toContain("The policy is unchanged.");
  });

  test("an interrupt", () => {
    const place = project();
    const { status, stderr } = place.spawn(["promote", "--yes", "--agent-command", "kill -INT $PPID; sleep 30"]);
    expect([status, stderr, place.read(POLICY)]).toEqual([1, expect.stringContaining("Interrupted"), COMMENTED]);
  });

  test.each([
    [["gone.md"], {}, "gone.md does not exist"],
    [["wide.md"], { "wide.md": Buffer.from("Never", "utf16le") }, "wide.md is not UTF-8"],
    [["big.md"], { "big.md": "a".repeat(1_000_001) }, "big.md is over 1 MB"],
    [[], { [POLICY]: "rules: {" }, "policy.yaml:1"],
    [["finish"], {}, "No promote is under way"],
  ])("promote %j", (args, files, message) => {
    const { status, stderr } = project(PROSE, files).rulesmith(["promote", "--no-model", ...args]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe("hosted mode", () => {
  const hosted = (place) => ({
    next: (...args) => JSON.parse(place.rulesmith(["promote", "next", ...args]).stdout),
    submit: (id, answers) => place.rulesmith(["promote", "submit", id], { input: JSON.stringify({ answers }) }),
  });

  test("each step is handed out once, a bad reply can be corrected, and a refusal comes back", () => {
    const place = project(PROSE, { "AGENTS.md": "Never guess.\n" });
    const { next, submit } = hosted(place);
    expect(place.rulesmith(["promote", "--agent", "host"]).stdout).toContain("rulesmith promote next");
    expect([next().id, next().id, next().role, next("--again").id]).toEqual([
      "propose-1",
      "propose-2",
      "wait",
      "propose-1",
    ]);
    expect(submit("propose-1", ["x".repeat(4_000_000)]).stderr).toContain("over 4 MB");
    expect(submit("propose-1", ANSWERS.slice(1))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("for P1"),
    });
    expect(
      submit("propose-1", [{ for: "P1", rules: [{ ...USE_PNPM, command: { program: "npm" } }] }, ...ANSWERS.slice(1)])
        .status,
    ).toBe(0);
    expect(submit("propose-1", ANSWERS).stderr).toContain("answered already");
    expect(place.rulesmith(["promote", "finish", "--yes"]).status).toBe(1);
    expect(next()).toMatchObject({ id: "mend-1", prohibitions: [{ id: "P1" }] });
    submit("mend-1", ANSWERS.slice(0, 1));
    submit("propose-2", [{ for: "P4", advice: "needs judgement" }]);
    expect([next().role, place.read(POLICY)]).toEqual(["done", COMMENTED]);
    place.rulesmith(["promote", "finish", "--yes"]);
    expect(verdictOf(place, "npm i").rule).toBe("use-pnpm");
  });

  test("a sentence that has gone since its step makes no rule", () => {
    const place = project();
    place.rulesmith(["promote", "--agent", "host"]);
    hosted(place).submit("propose-1", ANSWERS);
    place.write({ "CLAUDE.md": "Never run `git reset --hard`.\n" });
    expect(place.rulesmith(["promote", "finish", "--yes"]).stdout).toContain("have changed");
    expect(place.read(POLICY)).toBe(COMMENTED);
  });

  test("a long file is split, and every prohibition is asked about once", () => {
    const place = project(Array.from({ length: 70 }, (_, index) => `- Never do thing ${index}.\n`).join(""));
    place.rulesmith(["promote", "--agent", "host"]);
    const { next } = hosted(place);
    const lines = [next(), next(), next()].flatMap(({ prohibitions }) => prohibitions.map(({ line }) => line));
    expect(lines).toEqual(Array.from({ length: 70 }, (_, index) => index + 1));
  });
});
