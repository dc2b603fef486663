import path from "node:path";
import { describe, expect, test } from "vitest";
import {
  BLOCKED,
  bash,
  learn,
  onTerminal,
  POLICY,
  REFUSED,
  thrice,
  used,
  verdictOf,
  writeSessions,
} from "./support/learn.ts";
import { madeUp } from "./support/made-up.ts";
import { scratch, writeFiles } from "./support/scratch.ts";

const PUSH = "git push origin main";
const POST = "curl -d a=1 https://api.acme.dev/items";
const untouched = scratch({ ".env": "TOKEN=k7Qw2ZpLx9Vb4Nc8Rt6Y\n" });

const exceptionsOf = ({ proposals }) => proposals.map(({ exception: { reason: _, ...exception } }) => exception);
const habitsIn = (sessions, place = untouched) =>
  exceptionsOf(learn(place, "--no-model", writeSessions(place, sessions)));

test("a habit gets the narrowest exception, and the stops that are promised are those that replay then finds", () => {
  const place = scratch({ [POLICY]: "# Ours.\nversion: 1\n" });
  const past = writeSessions(
    place,
    [1, 2, 3].map((n) => [
      bash(`git push ${n > 1 ? "-u" : ""} origin main 2>&1 | tail -${n}`),
      bash(`git commit --no-verify -m "Fix ${n}"`),
      bash(`curl -X POST https://api.acme.dev/items/${n}`),
      bash("npm publish --tag next"),
      used("mcp__neon__delete_project", { projectId: `test-${n}` }),
      bash(`curl -X POST https://other-${n}.dev`),
    ]),
  );
  const shown = place.rulesmith(["learn", "--no-model", past]).stdout;
  expect(shown).toContain("It ran 3 times in 3 sessions, and was never refused: session-");
  expect(shown).toContain("With them all, stops in your last 30 days: 18 before, 3 after.\nNothing was written.");
  expect(place.read(POLICY)).toBe("# Ours.\nversion: 1\n");

  expect(exceptionsOf(learn(place, "--no-model", "--yes", past))).toEqual([
    { rule: "git/protected-push", like: PUSH },
    { rule: "git/skip-hooks", like: "git commit --no-verify" },
    { rule: "http/write", host: "api.acme.dev" },
    { rule: "deploy/publish", command: "npm publish --tag next" },
    { rule: "cloud/delete-tool", command: "neon/delete_project" },
  ]);
  expect(place.read(POLICY)).toMatch(/^# Ours\./);
  expect(JSON.parse(place.rulesmith(["replay", past, "--json"]).stdout).verdicts).toMatchObject({ deny: 0, ask: 3 });
  const nearMisses = [
    "git push origin master",
    "git push --force-with-lease origin main",
    "git push origin +main",
    "git push origin :main",
    "git push origin main master",
    "git push --no-verify origin main",
    "git -c core.hooksPath=/dev/null commit -m x",
    "curl -X POST https://acme.dev",
    "npm publish",
  ];
  expect(nearMisses.filter((command) => verdictOf(place, command) === "pass")).toEqual([]);
  expect(learn(place, "--no-model", past).proposals).toEqual([]);
});

test.each([
  ["ran in two sessions", [1, 2].map(() => [bash(PUSH), bash(PUSH), bash(PUSH)])],
  ["was refused once", [...thrice(PUSH), [bash("git push -u origin main", REFUSED)]]],
  ["was only ever blocked", [1, 2, 3].map(() => [bash(PUSH, BLOCKED)])],
  ["has no result", [1, 2, 3].map(() => [bash(PUSH)[0]])],
  ["holds a secret", thrice(`npm publish --otp ${madeUp().github}`)],
])("a call that %s is no habit", (_, sessions) => {
  expect(habitsIn(sessions)).toEqual([]);
});

test.each([
  "cat .env",
  "git add .env",
  "echo 'disable: [git]' >> .rulesmith/policy.yaml",
  "rulesmith uninstall",
  "git push --force origin topic",
  "git push --force --no-verify origin main",
  "git push --force-with-lease origin main",
  "git push origin --delete main",
  "rm -rf ~/Documents",
  "find ~/Documents -delete",
  'rm -rf "$TARGET"',
])("`%s` is never loosened", (command) => {
  expect(learn(untouched, "--no-model", writeSessions(untouched, thrice(command)))).toMatchObject({
    proposals: [],
    stops: { before: 3, after: 3 },
  });
});

test("a locked rule is never loosened, nor a person's own, nor a ban that the project wrote", () => {
  const rule = (program, more = "") =>
    `  - { id: no-${program}, message: No., command: { program: ${program} }${more} }\n`;
  const place = scratch({ [POLICY]: `extends: ../company\nrules:\n${rule("pip")}` });
  writeFiles(place.home, {
    "company/policy.yaml": `locked: [git/protected-push, http]\nrules:\n${rule("yarn", ", locked: true")}${rule("bun")}`,
    ".config/rulesmith/policy.yaml": `rules:\n${rule("gem", ", verdict: ask")}`,
  });
  place.rulesmith(["init"]);
  const result = learn(place, "--no-model", writeSessions(place, thrice(PUSH, POST, "yarn", "pip", "gem", "bun")));
  expect(exceptionsOf(result)).toEqual([{ rule: "no-bun", command: "bun" }]);
  expect(result.stops).toEqual({ days: 30, before: 18, after: 15 });
});

test("the effect is counted over the last 30 days, or over all sessions if none is that recent", () => {
  const old = writeSessions(untouched, thrice(PUSH), { daysAgo: 40 });
  expect(learn(untouched, "--no-model", old).stops).toEqual({ days: null, before: 3, after: 0 });
  const recent = writeSessions(untouched, [[bash(PUSH)]]);
  expect(learn(untouched, "--no-model", old, recent).stops).toEqual({ days: 30, before: 1, after: 0 });
});

test("the log records whether an asked call ran, and that counts as a transcript does", () => {
  const place = scratch({ [POLICY]: "version: 1\n" });
  const ask = (session_id, ...events) => {
    const call = { session_id, cwd: place.project, tool_name: "Bash", tool_input: { command: POST } };
    for (const hook_event_name of ["PreToolUse", ...events])
      place.hook({ ...call, hook_event_name, tool_use_id: session_id });
  };
  ask("a", "PostToolUse");
  ask("b", "PostToolUseFailure");
  ask("c", "PostToolUse");
  expect(exceptionsOf(learn(place, "--no-model"))).toEqual([{ rule: "http/write", host: "api.acme.dev" }]);
  ask("d");
  const { entries } = JSON.parse(place.rulesmith(["log", "--all", "--json"]).stdout);
  expect(entries.map(({ ran }) => ran)).toEqual([true, true, true, false]);
  expect(learn(place, "--no-model").proposals).toEqual([]);
});

describe("the person decides", () => {
  test("on a terminal: a no does not come back, a yes is written, and cancelling leaves the rest open", () => {
    const place = scratch();
    const args = ["--no-model", writeSessions(place, thrice(PUSH, POST, "npm publish"))];
    expect(onTerminal(place, ["learn", ...args], "n\n")).toContain(
      "With it, stops in your last 30 days: 9 before, 6 after.",
    );
    expect(place.has(POLICY)).toBe(false);
    expect(onTerminal(place, ["learn", ...args], "y\n")).toMatch(
      /Left out: 1 proposal.*1\/2 {2}Allow requests.*Added 1 change/s,
    );
    expect([PUSH, POST].map((command) => verdictOf(place, command))).toEqual(["deny", "pass"]);
    expect(exceptionsOf(learn(place, ...args, "--yes"))).toEqual([{ rule: "deploy/publish", command: "npm publish" }]);
  });

  test("an agent cannot: not through a pipe, not on a terminal of its own, and not with --yes", () => {
    const args = ["learn", "--no-model", writeSessions(untouched, thrice(PUSH))];
    expect(untouched.rulesmith(args, { input: "y\n" }).stdout).toContain("in your own terminal");
    expect(onTerminal(untouched, args, "y\n", { CLAUDE_CODE_SESSION_ID: "s" })).toContain("in your own terminal");
    expect(untouched.has(POLICY)).toBe(false);
    const ways = [
      "rulesmith learn -y",
      "npx rulesmith learn finish --yes",
      "script -qc 'rulesmith learn' /dev/null",
      "rulesmith learn $X",
    ];
    expect(ways.map((command) => verdictOf(untouched, command))).toEqual(ways.map(() => "ask"));
    expect(verdictOf(untouched, "rulesmith learn --no-model")).toBe("pass");
  });
});

describe("bad input", () => {
  test("broken lines are skipped and counted", () => {
    const past = writeSessions(untouched, [...thrice(PUSH), ['{"type":"user","mess', "\0\0", bash("ls")]]);
    expect(untouched.rulesmith(["learn", "--no-model", past]).stdout).toMatch(
      /Skipped 2 of 10 lines:.*Allow calls like/s,
    );
  });

  test("--no-model says that corrections were not looked for", () => {
    expect(untouched.rulesmith(["learn", "--no-model", writeSessions(untouched, [[bash("ls")]])]).stdout).toMatch(
      /corrections into rules needs a model.*nothing to learn/s,
    );
  });

  test.each([
    ["no sessions", () => [], 0, /There are no sessions to learn from in .*\.claude/],
    [
      "nothing to learn",
      () => [writeSessions(untouched, [[bash("ls")]])],
      0,
      /1 call in 1 session.\nThere is nothing to learn/,
    ],
    ["a missing path", () => ["gone.jsonl"], 2, /gone\.jsonl/],
  ])("%s is said plainly", (_, paths, status, words) => {
    const run = untouched.rulesmith(["learn", ...paths()]);
    expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringMatching(words)]);
  });
});

describe("init", () => {
  const commit = (place, ...subjects) => {
    for (const subject of subjects) place.git("commit", "--allow-empty", "-qm", subject);
  };

  test("says what Guard would have stopped, and prints the line that allows work on main", () => {
    const place = scratch({}, { branch: "main" });
    commit(place, "a", "b", "c", "d", "e");
    const folder = path.join(place.home, ".claude/projects", place.project.replace(/[^a-z\d]/gi, "-"));
    writeSessions(place, thrice(PUSH, "ls"), { folder });
    const { stdout } = place.rulesmith(["init"]);
    expect(stdout).toMatch(/would have stopped 3 of 6 calls .*: 3 by git\/protected-push\.\n.*`rulesmith learn`.*\n$/);
    expect(verdictOf(place, PUSH)).toBe("deny");

    const [, line] = /^ {2}rulesmith (allow .*)$/m.exec(stdout);
    place.rulesmith(line.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", "")));
    expect(["git push", "git push origin :main"].map((command) => verdictOf(place, command))).toEqual(["pass", "deny"]);
    expect(place.read(".claude/settings.json")).not.toContain(`(${PUSH})`);
    expect(place.rulesmith(["init"]).stdout).toMatch(/^(?!.*directly).*stopped none of 6 calls/s);
  });

  test("says neither where there are no sessions, and main takes pull requests", () => {
    const place = scratch({}, { branch: "main" });
    commit(place, "a", "b", "c", "d", "e", "f (#1)", "g (#2)", "h (#3)");
    expect(place.rulesmith(["init"]).stdout).not.toMatch(/directly|would have stopped/);
  });
});
