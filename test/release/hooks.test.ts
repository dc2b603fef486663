// The hook entries that a release installed keep working, as they were written, with every later runtime.
import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { leftBy, RELEASES, swapRuntime } from "./restore.ts";

const toolCall = (hook_event_name, tool_name) => (command, cwd) => ({
  session_id: "s",
  cwd,
  hook_event_name,
  tool_name,
  tool_input: { command },
});
const exitsWith2 = ({ status, stderr }) => (status === 2 ? stderr : "");

/** Each client's files for the project and for the user, its event before a tool, its payload, and what it obeys. */
const CLIENTS = {
  claude: {
    files: ["project/.claude/settings.json", ".claude/settings.json"],
    event: "PreToolUse",
    payload: toolCall("PreToolUse", "Bash"),
    refusal: exitsWith2,
  },
  codex: {
    files: ["project/.codex/hooks.json", ".codex/hooks.json"],
    event: "PreToolUse",
    payload: toolCall("PreToolUse", "Bash"),
    refusal: exitsWith2,
  },
  gemini: {
    files: ["project/.gemini/settings.json", ".gemini/settings.json"],
    event: "BeforeTool",
    payload: toolCall("BeforeTool", "run_shell_command"),
    refusal: exitsWith2,
  },
  copilot: {
    files: ["project/.github/hooks/rulesmith.json", ".copilot/hooks/rulesmith.json"],
    event: "preToolUse",
    payload: (command, cwd) => ({ sessionId: "s", cwd, toolName: "bash", toolArgs: { command } }),
    refusal: ({ stdout }) => (stdout.includes('"permissionDecision":"deny"') ? stdout : ""),
  },
};
const OPENCODE = ["project/.opencode/plugins/rulesmith.js", ".config/opencode/plugins/rulesmith.js"];

/** Calls the plugin as opencode does. Node would take the file for CommonJS by its name. */
const CALL_PLUGIN = `import fs from "node:fs";
const [, file, command] = process.argv;
const { Rulesmith } = await import("data:text/javascript;base64," + fs.readFileSync(file, "base64"));
const handlers = await Rulesmith({ directory: process.cwd() });
await handlers["tool.execute.before"]({ tool: "bash", sessionID: "s" }, { args: { command } }).catch((error) => {
  console.log(error.message);
});`;

// These commands are only judged, never run.
const PUSH = "git push origin main";
const BLOCKED = /Blocked: .*git\/protected-push/s;
const SILENT = { status: 0, stdout: "", stderr: "" };

const commandsOf = (entries) =>
  entries.flatMap((entry) => entry.hooks ?? entry).map((hook) => hook.command ?? hook.bash);

describe.each(RELEASES)("the hooks of release %s", (release) => {
  const place = leftBy(release);
  const elsewhere = path.join(place.home, "another project");
  beforeAll(() => {
    swapRuntime(place);
    fs.mkdirSync(elsewhere);
  });

  const hooksIn = (file) => JSON.parse(place.read(path.join(place.home, file))).hooks;
  const fire = (entry, payload, name) => {
    const env = name === "claude" ? { CLAUDE_PROJECT_DIR: payload.cwd } : {};
    return place.run("/bin/sh", ["-c", entry], { cwd: payload.cwd, env, input: JSON.stringify(payload) });
  };

  function expectGuarded(name, file, cwd) {
    const { event, payload, refusal } = CLIENTS[name];
    const [entry] = commandsOf(hooksIn(file)[event]);
    expect(refusal(fire(entry, payload(PUSH, cwd), name))).toMatch(BLOCKED);
    expect(fire(entry, payload("ls", cwd), name)).toMatchObject(SILENT);
  }

  describe.each([
    ["project", 0, place.project],
    ["user", 1, elsewhere],
  ])("in %s scope", (_, scope, cwd) => {
    test.each(Object.keys(CLIENTS))("%s is refused a push, and allowed its work", (name) => {
      expectGuarded(name, CLIENTS[name].files[scope], cwd);
    });

    test("opencode is refused a push, and allowed its work", () => {
      const plugin = path.join(place.home, OPENCODE[scope]);
      const call = (command) => place.run("node", ["--input-type=module", "-e", CALL_PLUGIN, plugin, command], { cwd });
      expect(call(PUSH).stdout).toMatch(BLOCKED);
      expect(call("ls")).toMatchObject(SILENT);
    });
  });

  test("the clone's own entries guard a subdirectory", () => {
    expectGuarded("claude", "project/.claude/settings.local.json", path.join(place.project, "src"));
  });

  test.each(Object.keys(CLIENTS))("%s's entry for the start of a session shows the inbox", (name) => {
    const hooks = hooksIn(CLIENTS[name].files[0]);
    const [entry] = commandsOf(hooks.SessionStart ?? hooks.sessionStart);
    // In a copy, since the start of a session may bring the install up to date.
    const own = leftBy(release);
    swapRuntime(own);
    const input = JSON.stringify({ session_id: "s", sessionId: "s", cwd: own.project, source: "startup" });
    expect(own.run("/bin/sh", ["-c", entry], { input, env: { CLAUDE_PROJECT_DIR: own.project } })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("notes/"),
    });
  });

  test("the git hooks refuse a push to main and a forbidden edit", () => {
    const tip = place.git("rev-parse", "HEAD");
    const push = (branch) =>
      place.run(".git/hooks/pre-push", ["origin", place.origin], {
        input: `refs/heads/feature ${tip} refs/heads/${branch} ${"1".repeat(40)}\n`,
      }).status;
    expect([push("main"), push("feature"), place.run(".git/hooks/pre-commit", []).status]).toEqual([1, 0, 0]);
    place.write({ "src/app.ts": "moment()\n" });
    place.git("add", "src");
    expect(place.run(".git/hooks/pre-commit", []).status).toBe(1);
  });
});
