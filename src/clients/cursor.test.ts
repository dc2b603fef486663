import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";

const HOOKS = ".cursor/hooks.json";
const POLICY =
  "version: 1\nrules:\n  - { id: prefer-rg, verdict: warn, message: Prefer rg., command: { program: ack } }\n";
const place = scratch({ ".rulesmith/policy.yaml": POLICY, ".cursor/rules/a.mdc": "", ".env": "TOKEN=placeholder\n" });
place.rulesmith(["init"]);

const shell = (command) => ({ tool_name: "Shell", tool_input: { command, cwd: "", timeout: 30000 }, cwd: "" });
const denied = (rule) => ({
  permission: "deny",
  user_message: expect.any(String),
  agent_message: expect.stringContaining(rule),
});

/** On Windows, Cursor starts a payload with a byte order mark. */
const payloadOf = (event, fields) =>
  `\uFEFF${JSON.stringify({ conversation_id: "c", hook_event_name: event, cursor_version: "3.17.8", workspace_roots: [place.project], transcript_path: null, ...fields })}`;

function answerOf({ status, stdout }) {
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

const installed = {
  "its own hooks": (event) => JSON.parse(place.read(HOOKS)).hooks[event][0].command,
  "Claude's settings": (event) =>
    JSON.parse(place.read(".claude/settings.json")).hooks[event.replace("p", "P")][0].hooks[0].command,
};

describe.each(Object.entries(installed))("through %s", (_name, commandFor) => {
  const send = (event, fields) =>
    answerOf(
      place.run("/bin/sh", ["-c", commandFor(event)], {
        input: payloadOf(event, fields),
        env: { CLAUDE_PROJECT_DIR: place.project },
      }),
    );

  test.each([
    [shell("git push origin main"), denied("(git/")],
    [shell("curl -X POST https://saas.example.com -d x=1"), denied("cannot ask")],
    [{ tool_name: "Delete", tool_input: { file_path: path.join(place.project, HOOKS) } }, denied("(self/")],
    [{ tool_name: "Shell", tool_input: {} }, denied("malformed")],
    [shell("git status"), { permission: "allow" }],
    [{ tool_name: "Grep", tool_input: { pattern: "x", output_mode: "count" } }, { permission: "allow" }],
  ])("%j", (fields, answer) => {
    expect(send("preToolUse", fields)).toEqual(answer);
  });

  test("a warning follows the call", () => {
    const after = send("postToolUse", { ...shell("ack x"), tool_output: '{"exitCode":0,"stdout":""}' });
    expect(after).toEqual({ additional_context: expect.stringContaining("Prefer rg.") });
  });
});

test.each([
  ["beforeShellExecution", { command: "git push origin main", cwd: place.project }, "(git/"],
  ["beforeReadFile", { file_path: path.join(place.project, ".env"), content: "" }, "(secrets/"],
  ["beforeMCPExecution", { tool_name: "delete_project", tool_input: '{"id":"shop"}', command: "db" }, "(cloud/"],
])("%s is judged, in the project and not where the hook runs", (event, fields, rule) => {
  expect(answerOf(place.spawn(["hook"], { input: payloadOf(event, fields), cwd: place.home }))).toEqual(denied(rule));
});

test("the hooks that judge calls fail closed", () => {
  const { version, hooks } = JSON.parse(place.read(HOOKS));
  expect([version, hooks.preToolUse[0].failClosed, hooks.beforeMCPExecution[0].failClosed]).toEqual([1, true, true]);
});

test.each([undefined, '{ "version": 1 }\n', '{ "version": 1, "hooks": { "stop": [{ "command": "./mine.sh" }] } }\n'])(
  "uninstall leaves %j as it was",
  (text) => {
    const { rulesmith, project } = scratch(text ? { [HOOKS]: text } : {});
    const now = () =>
      fs.existsSync(path.join(project, HOOKS)) ? fs.readFileSync(path.join(project, HOOKS), "utf8") : undefined;
    rulesmith(["init", "--agent", "cursor"]);
    expect(now()).toContain("failClosed");
    rulesmith(["uninstall"]);
    expect(now()).toBe(text);
  },
);
