// The installed entries, run by real PowerShell in the ways that clients start it on Windows.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { guardCommand } from "../../src/clients/protocol/headless.ts";
import { BIN, scratch } from "../support/scratch.ts";
import { pwsh } from "./support/tools.ts";

// This command is only judged, never run.
const PUSH = "git push origin main # é";
const BLOCKED = /Blocked: .*git\/protected-push/s;
const SILENT = { status: 0, stdout: "", stderr: "" };
const withoutNode = (line) => `$env:PATH = "/nonexistent"; ${line}`;

function installed(agents, ...more) {
  const place = scratch({ "src/app.ts": "" }, { name: "it's my [2nd] project" });
  expect(place.rulesmith(["init", "--agent", agents, ...more]).status).toBe(0);
  return place;
}

function entryIn(place, file, event) {
  const [entry] = JSON.parse(place.read(file)).hooks[event];
  return entry.hooks?.[0].command ?? entry.powershell ?? entry.command;
}

const toolCall = (place, command, hook_event_name = "PreToolUse", tool_name = "PowerShell") =>
  JSON.stringify({ session_id: "s", cwd: place.project, hook_event_name, tool_name, tool_input: { command } });

describe("Claude Code's entry", () => {
  const place = installed("claude");
  const entry = entryIn(place, ".claude/settings.json", "PreToolUse");
  const fire = (command, line = entry) =>
    pwsh(place, ["-Command", line], {
      input: toolCall(place, command),
      env: { CLAUDE_PROJECT_DIR: path.join(place.project, "src") },
    });

  test("refuses a push, and lets work pass, from a subfolder", () => {
    expect(fire(PUSH)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(BLOCKED) });
    expect(fire("Get-ChildItem")).toMatchObject(SILENT);
  });

  test("blocks without Node, while a session's hook stays silent", () => {
    expect(fire("ls", withoutNode(entry))).toMatchObject({ status: 2, stderr: expect.stringContaining("Node 20+") });
    expect(fire("ls", withoutNode(entryIn(place, ".claude/settings.json", "SessionStart")))).toMatchObject(SILENT);
  });

  test("blocks when the runtime is gone, and uses the spare on a branch from before the install", () => {
    fs.rmSync(path.join(place.project, ".rulesmith"), { recursive: true });
    expect(fire("ls")).toMatchObject({ status: 2, stderr: expect.stringContaining("its runtime") });
    fs.rmSync(path.join(place.project, ".claude/settings.json"));
    expect(fire(PUSH).stderr).toMatch(BLOCKED);
  });
});

test("a user's own entry finds its runtime in the home folder", () => {
  const place = installed("codex", "--user");
  const entry = entryIn(place, path.join(place.home, ".codex/hooks.json"), "PreToolUse");
  const answer = pwsh(place, ["-Command", entry], { input: toolCall(place, PUSH, "PreToolUse", "Bash") });
  expect(answer).toMatchObject({ status: 2, stderr: expect.stringMatching(BLOCKED) });
});

describe("the other clients", () => {
  const place = installed("gemini,copilot,cursor");

  test("Gemini CLI adds a statement of its own", () => {
    const line = `${entryIn(place, ".gemini/settings.json", "BeforeTool")}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`;
    const input = toolCall(place, PUSH, "BeforeTool", "run_shell_command");
    expect(pwsh(place, ["-Command", line], { input })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(BLOCKED),
    });
  });

  test("Copilot CLI has a field for PowerShell, and needs JSON", () => {
    const entry = entryIn(place, ".github/hooks/rulesmith.json", "preToolUse");
    const input = JSON.stringify({
      sessionId: "s",
      cwd: place.project,
      toolName: "powershell",
      toolArgs: { command: PUSH },
    });
    const answer = (line) => JSON.parse(pwsh(place, ["-Command", line], { input }).stdout);
    expect(answer(entry)).toEqual({
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringMatching(BLOCKED),
    });
    expect(answer(withoutNode(entry)).permissionDecision).toBe("deny");
  });

  test("Cursor pipes the payload into the line, after a byte order mark", () => {
    const payload = {
      hook_event_name: "preToolUse",
      cursor_version: "2",
      tool_name: "Shell",
      tool_input: { command: PUSH },
    };
    place.write({
      "payload.json": JSON.stringify({ ...payload, cwd: place.project, workspace_roots: [place.project] }),
    });
    const entry = entryIn(place, ".cursor/hooks.json", "preToolUse");
    const line = `$OutputEncoding = [Text.Encoding]::UTF8; Get-Content -LiteralPath payload.json -Raw | & { $input | ${entry} }`;
    const { stdout } = pwsh(place, ["-Command", line], { input: "" });
    expect(JSON.parse(stdout).permission).toBe("deny");
    expect(stdout).toMatch(BLOCKED);
  });

  test("Forge's runs are guarded by the copy of rulesmith that started them", () => {
    const line = guardCommand([process.execPath, BIN], "PreToolUse");
    const fire = (command) => pwsh(place, ["-Command", line], { input: toolCall(place, command) });
    expect(fire(PUSH)).toMatchObject({ status: 2, stderr: expect.stringMatching(BLOCKED) });
    expect(fire("ls")).toMatchObject(SILENT);
  });
});
