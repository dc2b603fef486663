import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { BIN, scratch } from "./support/scratch.ts";

const POLICY = `version: 1
rules:
  - { id: prefer-rg, verdict: warn, message: Prefer rg., command: { program: ack } }
  - { id: no-moment, message: Use date-fns., edit: { files: ["*.js"], pattern: 'moment\\(' } }
`;
const place = scratch({ ".rulesmith/policy.yaml": POLICY });
const { hook, rulesmith } = place;

const PUSH = "git push origin main";
const POST = "curl -X POST https://saas.example.com/api -d x=1";
const bash = (command, more) => ({ tool_input: { command }, ...more });
const SILENT = { status: 0, stdout: "", stderr: "" };
const blocked = (words) => ({
  status: 2,
  stdout: "",
  stderr: expect.stringMatching(new RegExp(`^❌ Blocked: .*${words}`, "s")),
});
const said = ({ stdout }) => JSON.parse(stdout);

describe("with no set-up", () => {
  test("a denial is exit 2 with the reason", () => {
    expect(hook(bash(PUSH))).toMatchObject(blocked("main"));
  });

  test("a question is the ask JSON", () => {
    expect(said(hook(bash(POST)))).toEqual({
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        permissionDecision: "ask",
        permissionDecisionReason: expect.stringContaining("saas.example.com"),
      },
    });
  });

  test("a pass is silence, as are other tools and other events", () => {
    expect(hook(bash("git status"))).toMatchObject(SILENT);
    expect(hook(bash(PUSH, { tool_name: "mcp__notes__add" }))).toMatchObject(SILENT);
    expect(hook({ hook_event_name: "UserPromptSubmit", prompt: PUSH })).toMatchObject(SILENT);
  });

  test("a warning reaches the model, and approves nothing", () => {
    expect(said(hook(bash("ack x")))).toEqual({
      hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: expect.stringContaining("Prefer rg.") },
    });
  });

  test("--help shows an example", () => {
    expect(rulesmith(["hook", "--help"]).stdout).toContain("Example:");
  });
});

test.each([
  ["Monitor", { command: PUSH }, "main"],
  ["PowerShell", { command: "Set-Location .; git.exe push origin main" }, "main"],
  ["PowerShell", { command: "Get-Content .\\.env" }, "secrets/"],
  ["Read", { file_path: ".env" }, "secrets/"],
  ["Grep", { pattern: "KEY", glob: ".env*", output_mode: "content" }, "secrets/"],
  ["Write", { file_path: "a.js", content: "moment()" }, "no-moment"],
  ["MultiEdit", { file_path: "a.js", edits: [{ old_string: "", new_string: "moment()" }] }, "no-moment"],
])("%s %j is judged", (tool_name, tool_input, words) => {
  place.write({ ".env": "KEY=1\n" });
  expect(hook({ tool_name, tool_input })).toMatchObject(blocked(words));
});

test("a violation found after a write is exit 2, and an old one is not", () => {
  const edited = (originalFile, old_string, new_string) => {
    place.write({ "b.js": originalFile.replace(old_string, new_string) });
    const tool_input = { file_path: "b.js", old_string, new_string };
    return hook({ tool_name: "Edit", tool_input, tool_response: { originalFile } }, ["PostToolUse"]);
  };
  expect(edited("now()\n", "now", "moment")).toMatchObject({ status: 2, stderr: expect.stringContaining("date-fns") });
  expect(edited("moment(1)\n", "1", "2")).toMatchObject(SILENT);
});

test("the policy stays in force wherever the agent has gone", () => {
  const away = { cwd: place.home, env: { CLAUDE_PROJECT_DIR: place.project } };
  expect(hook(bash("ack x", { cwd: place.home }), [], away).stdout).toContain("Prefer rg.");
});

describe("a question that would reach nobody", () => {
  const HEADLESS = {
    CLAUDE_CODE_ENTRYPOINT: "sdk-cli",
    CLAUDE_CODE_SESSION_ATTENDED: "0",
    CLAUDE_CODE_SESSION_ID: "s",
  };

  test.each([
    ["dontAsk mode", bash(POST, { permission_mode: "dontAsk" }), {}],
    ["claude -p", bash(POST, { session_id: "s" }), HEADLESS],
    ["Codex", bash(POST, { tool_name: "Bash", turn_id: "t" }), {}],
    ["Gemini", bash(POST, { hook_event_name: "BeforeTool", tool_name: "run_shell_command" }), {}],
    ["opencode", { input: { tool: "bash" }, output: { args: { command: POST } } }, {}],
  ])("is a denial that says so in %s", (_name, payload, env) => {
    expect(hook(payload, [], { env })).toMatchObject({ status: 2, stderr: blocked("cannot ask").stderr });
  });

  test("is not assumed from variables that were only inherited", () => {
    expect(hook(bash(POST), [], { env: HEADLESS }).stdout).toContain('"ask"');
    const claude = bash(PUSH, { tool_name: "Bash", transcript_path: "/t" });
    expect(hook(claude, [], { env: { COPILOT_CLI: "1" } })).toMatchObject(blocked("main"));
  });
});

describe("it is never off without a word", () => {
  test.each([
    ["", "it is empty"],
    ['{"tool_input":', "not valid JSON"],
    ["[]", "not a JSON object"],
    ["{}", "names no event"],
    ['{"hook_event_name":"PreToolUse"}', "`tool_input` is missing"],
    ['{"tool_input":{}}', "`tool_name` is missing"],
    ['{"tool_name":"Bash","tool_input":{"command":["ls"]}}', "`tool_input.command` is not text"],
  ])("the payload %j is stopped", (input, cause) => {
    expect(rulesmith(["hook"], { input })).toMatchObject(blocked(`${cause}.*rulesmith doctor`));
  });

  test("Copilot is told of a fault in its own dialect", () => {
    const answer = rulesmith(["hook", "preToolUse", "--agent", "copilot"], { input: "{" });
    expect(said(answer)).toMatchObject({ permissionDecision: "deny" });
  });

  test("a mistake in the hook's own command lets nothing through", () => {
    expect(hook(bash(PUSH), ["PreTooluse"])).toMatchObject(blocked("main"));
    expect(hook(bash("ls"), ["--agent", "codx"])).toMatchObject(blocked('"codx"'));
    expect(hook(bash("ls"), ["--agnet", "codex"])).toMatchObject(blocked('"--agnet"'));
  });

  test.each(["SessionStart", "Stop", "InstructionsLoaded"])("but %s never breaks a session", (event) => {
    for (const input of ["", "{", '{"file_path":5,"transcript_path":5}'])
      expect(rulesmith(["hook", event], { input })).toMatchObject(SILENT);
  });

  async function feed(write) {
    const child = spawn(process.execPath, [BIN, "hook"], { cwd: place.project, env: place.env });
    const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
    await write(child.stdin);
    const [[status], stdout, stderr] = await ended;
    return { status, stdout, stderr };
  }

  test.concurrent("a large payload that comes late, cut inside a character, is read whole", async () => {
    const bytes = Buffer.from(`\uFEFF${JSON.stringify(bash(PUSH, { note: "語".repeat(100_000) }))}\r\n`);
    const answer = await feed(async (stdin) => {
      await setTimeout(500);
      stdin.write(bytes.subarray(0, 1));
      await setTimeout(200);
      stdin.end(bytes.subarray(1));
    });
    expect(answer).toMatchObject(blocked("main"));
  });

  test.concurrent("a payload that never ends is stopped at the deadline", async () => {
    expect(await feed((stdin) => stdin.write("{"))).toMatchObject(blocked("had not all arrived"));
  });
});
