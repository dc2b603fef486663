import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { gated } from "./support/gated.ts";

const COMMIT = "git commit -am Fix";
const rule = (body: string): string => `  - { id: gate, message: Check first., ${body} }\n`;
const beforeCommit = (unless: string): string =>
  rule(`command: { program: git, subcommand: commit }, unless: { ${unless} }`);
const TESTED = beforeCommit(`passed: { program: make, subcommand: test }, since_change_of: "src/**"`);
/** Fails while src/a.js holds the word "bad", and prints that line. */
const CHECK = `run: 'echo >> "$RUNS"; ! grep -n bad src/a.js'`;

describe("unless.passed", () => {
  test("a pass holds until the named files change by any means, and again once they are back", async () => {
    const session = gated(TESTED);
    session.write({ "src/a.js": "two\n", 'src/new "é".js': "" });
    expect(await session.ask(COMMIT)).toMatch(
      /^❌.*`make test` since the last change to src\/\*\*.*\(gate\)\.\nCheck first/,
    );
    await session.ran("make test");
    session.write({ "README.md": "other\n" });
    session.git("add", "-A");
    session.git("commit", "-qm", "Two");
    session.state.session = "two";
    expect(await session.ask(COMMIT)).toBe("");
    session.write({ "src/a.js": "owt\n" });
    expect(await session.ask(COMMIT)).toContain("(gate)");
    session.git("checkout", "src");
    expect(await session.ask(COMMIT)).toBe("");
    fs.rmSync(path.join(session.project, "src/a.js"));
    expect(await session.ask(COMMIT)).toContain("(gate)");
  });

  test("test and doctor note a since_change_of that matches no file", () => {
    const session = gated(TESTED.replace("src/**", "scr/**"));
    const said = () => ["test", "doctor"].map((command) => session.rulesmith([command]).stdout);
    for (const text of said()) expect(text).toContain("(scr/**) matches no file");
    session.write({ "scr/new.js": "" });
    for (const text of said()) expect(text).not.toContain("matches no file");
  });

  describe("what counts as a pass", () => {
    let session: ReturnType<typeof gated>;
    beforeAll(() => {
      session = gated(TESTED);
    });
    const edit = () => void session.write({ "src/a.js": `${Math.random()}` });

    test.each([
      ["cd src && timeout 60 make test 2>&1", {}, /^$/],
      ["set -eo pipefail; make test | tail; echo done", {}, /^$/],
      ["make test && ./report", {}, /^$/],
      ["make test | tail", {}, /pipe/],
      ["bash -c 'make test' | tail", {}, /pipe/],
      ["make test &", {}, /background/],
      ["make test", { tool_response: { backgroundTaskId: "b1" } }, /background/],
      ["make test || true", {}, /hid its status/],
      ["true || make test", {}, /hid its status/],
      ["make test; echo $?", {}, /hid its status/],
      ["! make test", {}, /hid its status/],
      ["if true; then make test; fi", {}, /hid its status/],
      ['echo "$(make test)"', {}, /hid its status/],
      ["make test", { event: "PostToolUseFailure", error: "Exit code 2\n" }, /status 2/],
      ["make test --help", {}, /since the last change to/],
      ["cd .. && make test", {}, /since the last change to/],
      ["ssh host make test", {}, /since the last change to/],
    ])("%s %j", async (command, result, told) => {
      edit();
      await session.ran(command, () => result);
      expect(await session.ask(COMMIT)).toMatch(told);
    });

    test("not one after which its own line changed the files", async () => {
      await session.ran("make test && ./generate", edit);
      expect(await session.ask(COMMIT)).toContain("before `./generate`");
    });

    test.each([
      [false, "make test && git add -A && git commit -m x", /^$/],
      [false, "make test; git commit -am x", /since the last change to/],
      [false, "make test | tail && git commit -am x", /since the last change to/],
      [false, "make test && ./generate && git commit -am x", /`.\/generate` may change/],
      [true, "git switch -c topic && echo x >> NEWS && git add . && git commit -m x && git push", /^$/],
      [true, "git commit -m \"$(cat <<'EOF'\nFix\nEOF\n)\"", /^$/],
      [true, "echo x >> src/a.js && git commit -am x", /may change the files first/],
      [false, "cd $(mktemp -d) && git init && git commit --allow-empty -m x", /^$/],
    ])("on the gated call's own line, passed before: %s, %s", async (passed, command, told) => {
      edit();
      if (passed) await session.ran("make test");
      expect(await session.ask(command)).toMatch(told);
    });
  });

  test.each([
    ["npm", "test", ["npm run test", "npm t", "npm run-script test"], ["npm run t", "npm run test:one", "pnpm test"]],
    ["npm", "run lint", ["npm run-script lint"], ["npm lint"]],
    ["pnpm", "run lint", ["pnpm lint"], ["pnpm test"]],
    ["yarn", "run install", ["yarn run install"], ["yarn install"]],
    ["bun", "test", ["bun test"], ["bun run test"]],
  ])("a script counts however it is started: %s %s", async (program, subcommand, same, others) => {
    const session = gated(beforeCommit(`passed: { program: ${program}, subcommand: ${subcommand} }`));
    for (const check of others) expect(await session.ask(`${check} && ${COMMIT}`), check).toContain("(gate)");
    for (const check of same) {
      session.write({ "src/a.js": check });
      await session.ran(check);
      expect(await session.ask(COMMIT), check).toBe("");
    }
  });

  test("each worktree needs its own pass", async () => {
    const session = gated(TESTED);
    session.git("worktree", "add", "-q", "../side");
    await session.ran("cd ../side && make test");
    expect(await session.ask("git -C ../side commit -am x")).toBe("");
    expect(await session.ask(COMMIT)).toContain("(gate)");
  });

  test("where the client gives no status, doctor says so, and the message's own command works", async () => {
    const session = gated(
      beforeCommit("passed: { program: sh, args: check.sh }"),
      { "check.sh": "grep -q two src/a.js" },
      { args: ["--agent", "codex"] },
    );
    session.rulesmith(["init", "--agent", "codex"]);
    expect(session.rulesmith(["doctor"]).stdout).toContain("Codex CLI does not say whether a command passed");
    await session.ran("sh check.sh", () => ({ tool_response: "" }));
    const [, advice] = /run it as `(.*)`/.exec(await session.ask(COMMIT));
    expect(session.run("sh", ["-c", advice]).status).toBe(1);
    expect(await session.ask(COMMIT)).toContain("failed with status 1");
    session.write({ "src/a.js": "two\n" });
    await session.ran(advice, () => ({ tool_response: session.run("sh", ["-c", advice]).stdout }));
    expect(await session.ask(COMMIT)).toBe("");
    expect(session.rulesmith(["run", "touch", "x"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("sh check.sh"),
    });
  });
});

describe("unless.run", () => {
  test("shows the check's output, and runs it only for a gated call and only when files have changed", async () => {
    const session = gated(beforeCommit(CHECK));
    session.write({ "src/a.js": "a bad line\n" });
    expect(await session.ask("git status")).toBe("");
    expect(await session.ask("git commit --no-verify -am x")).not.toContain("(gate)");
    expect(session.rulesmith(["check", COMMIT], { env: { RUNS: `${session.root}/runs` } }).stdout).toContain(
      "The hook would run that",
    );
    expect(session.runs()).toBe(0);
    expect(await session.ask(COMMIT)).toMatch(/failed with status 1 \(gate\)\.\nCheck first\.\n\n1:a bad line/);
    expect(await session.ask(COMMIT)).toContain("1:a bad line");
    expect(session.rulesmith(["check", COMMIT]).status).toBe(1);
    expect(session.runs()).toBe(1);
    session.write({ "src/a.js": "good\n" });
    expect([await session.ask(COMMIT), await session.ask(COMMIT), session.runs()]).toEqual(["", "", 2]);
    expect(session.rulesmith(["log", "--json"]).stdout).not.toContain("a bad line");
  });

  test("a failure whose cause lay elsewhere gives way when the agent's own run passes", async () => {
    const session = gated(beforeCommit("run: test -e ../ready && true"));
    expect(await session.ask(COMMIT)).toContain("(gate)");
    await session.ran("test -e ../ready && true");
    expect(await session.ask(COMMIT)).toBe("");
  });

  test("with reuse: false it runs each time, and is told the call", async () => {
    const session = gated(beforeCommit(`reuse: false, run: 'echo >> "$RUNS"; echo "for $RULESMITH_COMMAND"; false'`));
    await session.ask(COMMIT);
    expect(await session.ask(COMMIT)).toContain(`for ${COMMIT}`);
    expect(session.runs()).toBe(2);
  });

  test.each([
    ["no-such-check", /could not be started.*\n.*\n\n.*no-such-check.*not found/],
    ["sleep 600 & echo $! > ../pid; wait", /timed out after 1 s/],
    ["sleep 600 & echo $! > ../pid; yes", /more than 8 MB/],
  ])("`%s` stops the call with the cause, and leaves no process", async (command, cause) => {
    const session = gated(beforeCommit(`run: '${command}', timeout: ${command.endsWith("wait") ? 1 : 60}`));
    const told = await session.ask(COMMIT);
    expect(told).toMatch(cause);
    expect(told.length).toBeLessThan(4000);
    const state = () => session.run("ps", ["-o", "stat=", "-p", session.read("../pid").trim()]).stdout;
    if (session.has("../pid")) await expect.poll(state).toMatch(/^Z|^$/);
  });

  test("a person's install runs their own commands, and never a project's", () => {
    const session = gated(beforeCommit("run: touch ../project-ran; false"));
    session.write({ "../.config/rulesmith/policy.yaml": `rules:\n${beforeCommit("run: touch ../own-ran")}` });
    session.rulesmith(["init", "--user", "--agent", "claude"]);
    const input = JSON.stringify({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: COMMIT } });
    const answer = session.run("node", ["../.config/rulesmith/runtime/rulesmith.cjs", "hook"], { input });
    expect(answer).toMatchObject({ status: 0, stdout: expect.stringContaining("gate was not checked") });
    expect([session.has("../own-ran"), session.has("../project-ran")]).toEqual([true, false]);
  });
});

describe("stop", () => {
  const STOP = rule(`stop: { changed: "src/**" }, unless: { ${CHECK} }`);

  test("sends the agent back until the check passes, and runs nothing for a turn that changed nothing", async () => {
    const session = gated(STOP);
    session.write({ "src/a.js": "bad before the session\n" });
    await session.send("SessionStart");
    await session.edit("README.md", "other\n");
    expect(await session.send("Stop")).toEqual({ told: "" });
    session.write({ "src/a.js": "bad, by the person\n" });
    await session.send("UserPromptSubmit");
    expect([await session.send("Stop"), session.runs()]).toEqual([{ told: "" }, 0]);

    await session.send("UserPromptSubmit");
    await session.edit("src/a.js", "bad, by the agent\n");
    session.git("commit", "-qam", "Bad");
    expect(await session.send("Stop", { background_tasks: [{}] })).toEqual({ told: "" });
    await session.send("UserPromptSubmit");
    expect(await session.send("Stop")).toMatchObject({
      decision: "block",
      reason: expect.stringContaining("by the agent"),
    });
    await session.edit("src/a.js", "good\n");
    expect([await session.send("Stop"), session.runs()]).toEqual([{ told: "" }, 2]);
    expect(session.rulesmith(["log"]).stdout).toMatch(/deny +gate/);
  });

  test("lets go after three tries with no change, and tells the person", async () => {
    const session = gated(STOP);
    await session.edit("src/a.js", "bad\n");
    for (let count = 0; count < 3; count++) expect((await session.send("Stop")).decision).toBe("block");
    expect(await session.send("Stop")).toEqual({
      told: "",
      systemMessage: expect.stringMatching(/let the agent stop.*\(gate\)/),
    });
    expect([await session.send("Stop"), session.runs()]).toEqual([{ told: "" }, 1]);
  });

  test("with no `unless` it sends the agent back once, also outside a repository", async () => {
    const session = gated(rule("stop: true"));
    fs.rmSync(path.join(session.project, ".git"), { recursive: true });
    await session.send("SessionStart");
    await session.edit("src/b.js", "new\n");
    expect((await session.send("Stop")).reason).toContain("this turn changed src/b.js (gate)");
    expect(await session.send("Stop")).toEqual({ told: "" });
  });
});

test("reminders speak at the start, and once in each session", async () => {
  const session = gated(`
  - { id: hello, message: Read the roadmap., start: true }
  - { id: on-main, message: Start a branch., start: { branch: main } }
  - { id: slow, verdict: warn, once: true, message: It is slow., command: { program: make } }
`);
  expect((await session.send("SessionStart")).told).toBe("Read the roadmap. (hello)");
  expect(await session.ask("make && git push origin main")).not.toContain("slow");
  expect([await session.ask("make"), await session.ask("make")]).toEqual([expect.stringContaining("It is slow."), ""]);
  session.state.session = "two";
  expect(await session.ask("make")).toContain("It is slow.");
});

test("replay follows a past session's order, and runs nothing", () => {
  const session = gated(
    `${TESTED}  - { id: ran, message: m, command: { program: ship }, unless: { run: touch ../ran } }\n`,
  );
  const write = { name: "Write", input: { file_path: `${session.project}/src/a.js`, content: "two" } };
  const uses = [COMMIT, "make test", COMMIT, write, COMMIT, "ship"].map((each, index) => ({
    type: "tool_use",
    id: `call-${index}`,
    ...(typeof each === "string" ? { name: "Bash", input: { command: each } } : each),
  }));
  const lines = uses.map((use) =>
    JSON.stringify({ type: "assistant", cwd: session.project, message: { content: [use] } }),
  );
  session.write({ "../past.jsonl": `${lines.join("\n")}\n` });
  const { rules } = JSON.parse(session.rulesmith(["replay", "../past.jsonl", "--json"]).stdout);
  expect(rules).toMatchObject([
    { rule: "gate", verdict: "deny", calls: 2 },
    { rule: "ran", verdict: "run", calls: 1 },
  ]);
  expect(session.has("../ran")).toBe(false);
});
