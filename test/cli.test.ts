import { describe, expect, test } from "vitest";
import { helpsFrom } from "./release/surface.ts";
import { forgeProject } from "./support/forge.ts";
import { scratch } from "./support/scratch.ts";

const bare = scratch();

const HELPS = helpsFrom(bare.rulesmith);

test.each(HELPS)("`rulesmith $name --help` has an example of that command", ({ name, status, stdout }) => {
  expect(status).toBe(0);
  expect(stdout.split(/^Examples?:$/m)[1]).toContain(`rulesmith ${name}`);
});

describe("--json", () => {
  // In an order in which each has something to report.
  const REPORTING = {
    init: [],
    doctor: [],
    check: ["git push origin main"],
    rules: [],
    test: [],
    allow: ["http/write", "--host", "api.example.com", "--reason", "ours"],
    scan: [],
    log: [],
    replay: [],
    undo: [],
    "inbox send": ["Tidy up", "--body", "Soon."],
    inbox: [],
    "inbox list": [],
    "inbox done": ["tidy-up"],
    "instructions lint": [],
    "instructions loaded": [],
    "forge list": [],
    "forge status": ["t"],
    "forge report": ["t"],
    "forge skill": ["t"],
    "forge stop": ["t"],
    promote: ["--no-model"],
    learn: ["--no-model"],
    uninstall: [],
  };
  /** These only lead to other commands, or speak a protocol of their own. */
  const SILENT = ["", "instructions", "forge", "hook", "run", "promote next", "learn next"];

  test("is offered by every command that reports", () => {
    const without = HELPS.filter(({ stdout }) => !/^ {2}--json /m.test(stdout)).map(({ name }) => name);
    expect(without.filter((name) => !SILENT.includes(name) && !(name in REPORTING))).toEqual([]);
  });

  test("prints JSON and nothing else", { timeout: 300_000 }, () => {
    const place = forgeProject();
    place.write({ "CLAUDE.md": "- Never run `git reset --hard`.\n" });
    expect(() => JSON.parse(place.start(["--check", "node check.mjs", "--json"]).stdout)).not.toThrow();
    for (const [name, args] of Object.entries(REPORTING)) {
      const { stdout, stderr } = place.rulesmith([...name.split(" "), ...args, "--json"]);
      expect(() => JSON.parse(stdout), `${name}: ${stdout}${stderr}`).not.toThrow();
    }
  });
});

test.each([
  ["doctr", "doctor"],
  ["help doctr", "doctor"],
  ["install", "init"],
  ["status", "doctor"],
  ["inbox lst", "list"],
  ["instructions lnt", "lint"],
  ["forge stauts t", "status"],
  ["log --jsn", "--json"],
  ["log --agent cladue", "claude"],
  ["rules git/protected-psh", "git/protected-push"],
])("`rulesmith %s` suggests %s, and exits 2", (typed, meant) => {
  expect(bare.rulesmith(typed.split(" "))).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(new RegExp(`^rulesmith: .*Did you mean \`?${meant}\`?\\?`, "s")),
  });
});

test("log suggests a rule for a filter that fits nothing, and keeps the lines of a way forward", () => {
  const place = scratch();
  place.hook({ tool_input: { command: "git push origin main" } });
  expect(place.rulesmith(["log", "--rule", "git/protected-psh"]).stdout).toContain("mean `git/protected-push`");
  const [{ id }] = JSON.parse(place.rulesmith(["log", "--json"]).stdout).entries;
  expect(place.rulesmith(["log", id]).stdout).toMatch(/^Instead {2}.*\n {9}If the user/m);
});

test.each([
  ["git/protected-push --host github.com", "--command"],
  ["git/reset-hard --path src", "--command"],
  ["data/drop --command ***", "Put it back"],
  ["http/write --host *", "disable"],
  ["secrets/read --path **", "disable"],
  ["secrets --path .env", "is a pack"],
])("`allow %s` is refused, with a way forward", (typed, way) => {
  const run = bare.rulesmith(["allow", ...typed.split(" "), "--reason", "ours"]);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(way) });
  expect(bare.has(".rulesmith/policy.yaml")).toBe(false);
});
