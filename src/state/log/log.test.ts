import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratch } from "../../../test/support/scratch.ts";
import { decisionOf } from "../../engine/decision.ts";
import { openWorkspace } from "../../workspace/open.ts";
import { ensureStateDir, stateDir } from "../../workspace/state.ts";
import { describeCall, withTool } from "./describe.ts";
import { PROBE_SESSION } from "./entry.ts";
import { lastFired, readLog } from "./read.ts";
import { FILE_BYTES, FULL_FILES_KEPT, recordEvent, recordFault } from "./write.ts";

const command = "git push https://me:hunter2@example.com/a.git main";
const denial = decisionOf([{ verdict: "deny", rule: "git/x", reason: `\`${command}\` is bad`, instead: "", command }]);

function project() {
  const { project: root, env } = scratch();
  const workspace = openWorkspace(root, { env });
  const event = {
    kind: "before-tool",
    agent: "claude",
    session: "s",
    hook: { id: "project" },
    startDir: root,
    actions: [{ kind: "run", shell: "bash", command, cwd: root }],
  };
  return { workspace, event, file: () => path.join(ensureStateDir(workspace), "log.jsonl") };
}

afterEach(() => vi.useRealTimers());

test("a decision comes back with its rule, and without the password", () => {
  const { workspace, event, file } = project();
  recordEvent(workspace, event, denial);
  expect(readLog(workspace)).toMatchObject([
    { agent: "claude", verdict: "deny", findings: [{ command: "git push https://***@example.com/a.git main" }] },
  ]);
  expect(fs.readFileSync(file(), "utf8")).not.toContain("hunter2");
});

test("a file's content is not logged, even where a finding quotes it", () => {
  const { workspace, event, file } = project();
  const target = path.join(workspace.root, "a.js");
  const actions = [{ kind: "change", path: target, edit: { kind: "write", content: "hunter2" } }];
  const finding = { verdict: "deny", rule: "x", reason: "It adds `hunter2`", instead: "", path: target, line: 1 };
  recordEvent(workspace, { ...event, actions }, decisionOf([finding]));
  expect(readLog(workspace)).toMatchObject([{ subject: "change a.js", findings: [{ path: "a.js", line: 1 }] }]);
  expect(fs.readFileSync(file(), "utf8")).not.toContain("hunter2");
});

test("an event with no decision only marks that its hook fired", () => {
  const { workspace, event } = project();
  recordEvent(workspace, { ...event, kind: "stop" });
  expect(readLog(workspace)).toEqual([]);
  expect(lastFired(workspace)).toEqual([{ agent: "claude", event: "stop", time: expect.stringMatching(/Z$/) }]);
});

test("a probe leaves no trace", () => {
  const { workspace, event } = project();
  recordEvent(workspace, { ...event, session: PROBE_SESSION }, denial);
  recordFault(workspace, { ...event, session: PROBE_SESSION }, new Error("x"));
  expect(fs.existsSync(stateDir(workspace))).toBe(false);
});

test.each([{ callId: "one" }, {}])("a call seen by two installs counts once, and its repeat again: %j", (id) => {
  const { workspace, event } = project();
  for (const install of ["project", "user", "user", "project"]) {
    recordEvent(workspace, { ...event, ...id, hook: { id: install } }, denial);
  }
  expect(readLog(workspace)).toHaveLength(2);
});

test("a call with the client's own timestamp counts once, even through one install", () => {
  const { workspace, event } = project();
  for (const raisedAt of [1, 1, 2]) recordEvent(workspace, { ...event, raisedAt }, denial);
  expect(readLog(workspace)).toHaveLength(2);
});

test("the same command through another install, much later, is another call", () => {
  const { workspace, event } = project();
  recordEvent(workspace, event, denial);
  vi.useFakeTimers({ now: Date.now() + 60_000 });
  recordEvent(workspace, { ...event, hook: { id: "user" } }, denial);
  expect(readLog(workspace)).toHaveLength(2);
});

test("torn lines and other versions are passed over", () => {
  const { workspace, event, file } = project();
  fs.writeFileSync(file(), '{"v":2,"time":"x"}\n{"v":1,"findings":3}\n\n{"v":1,"time":"20');
  recordFault(workspace, event, new Error('Unexpected token, "hunter2" is not valid JSON'));
  expect(readLog(workspace)).toMatchObject([{ verdict: "fault", subject: expect.not.stringContaining("hunter2") }]);
});

test("the log stays within its bound, and keeps the newest entries", () => {
  const { workspace, event, file } = project();
  vi.useFakeTimers();
  for (let round = 0; round < FULL_FILES_KEPT + 3; round++) {
    fs.appendFileSync(file(), `${" ".repeat(FILE_BYTES)}\n`);
    recordEvent(workspace, { ...event, callId: `${round}` }, denial);
    vi.advanceTimersByTime(1000);
  }
  expect(readLog(workspace).map((entry) => entry.callId)).toEqual(["3", "4", "5"]);
});

test("a link in the log's place is not followed, and nothing is thrown", () => {
  const { workspace, event, file } = project();
  const readme = path.join(workspace.root, "README.md");
  fs.symlinkSync(readme, file());
  recordEvent(workspace, event, denial);
  expect(fs.readFileSync(readme, "utf8")).toBe("# Project\n");
});

test("an MCP call is shown with its tool, not only with the command that stands in for it", () => {
  const subject = describeCall([{ kind: "tool", server: "db", name: "run_query", input: {}, cwd: "/p" }], [], "/p");
  expect(withTool(subject, "psql")).toBe("tool db/run_query, read as psql");
  expect(withTool("git push", "git push -f")).toBe("git push -f");
});
