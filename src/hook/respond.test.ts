import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import * as engine from "../engine/decide.ts";
import { decisionOf } from "../engine/decision.ts";
import * as inbox from "../features/inbox/block.ts";
import * as undo from "../features/undo/checkpoint.lazy.ts";
import { Journal } from "../state/journal.ts";
import { readLog } from "../state/log/read.ts";
import { openWorkspace } from "../workspace/open.ts";
import { Deadline } from "./deadline.ts";
import { readArguments } from "./read-event.ts";
import { respond } from "./respond.ts";

const decide = vi.spyOn(engine, "decide");
const checkpointBefore = vi.spyOn(undo, "checkpointBefore");
const inboxBlock = vi.spyOn(inbox, "inboxBlock");
afterAll(() => vi.restoreAllMocks());

const { project, env } = scratch();
const BASH = { tool_name: "Bash", tool_input: { command: "x" } };
const send = (payload, args = [], milliseconds = 60_000) =>
  respond({
    args: readArguments(args),
    hook: { launcher: "/rulesmith.cjs", id: "test" },
    input: () => JSON.stringify(payload),
    deadline: new Deadline(milliseconds),
    env,
    cwd: project,
  });
const finding = (verdict) => decisionOf([{ verdict, rule: "a/b", reason: "It would", instead: "Do not." }]);
const fail = () => {
  throw new Error("boom");
};
const lastLogged = () => readLog(openWorkspace(project, { env })).at(-1);

beforeEach(() => {
  vi.resetAllMocks();
  checkpointBefore.mockImplementation((_, decision) => ({ decision }));
  inboxBlock.mockReturnValue(undefined);
});

test("a throw stops the call, names the fix and is logged", async () => {
  decide.mockImplementation(fail);
  expect(await send(BASH)).toEqual({
    code: 2,
    stderr: expect.stringMatching(/^❌ Blocked: .*boom.*\n.*rulesmith doctor/),
  });
  expect(lastLogged()).toMatchObject({ verdict: "fault", subject: "boom" });
});

test("the deadline stops even a runaway regular expression", async () => {
  decide.mockImplementation(() => /^(a+)+$/.test(`${"a".repeat(80)}!`));
  expect(await send(BASH, [], 500)).toEqual({ code: 2, stderr: expect.stringContaining("deadline of 0.5 seconds") });
});

test("work is saved only for a call that may go ahead", async () => {
  decide.mockReturnValue(finding("deny"));
  await send(BASH);
  decide.mockReturnValue(finding("ask"));
  await send(BASH, ["PreToolUse", "--agent", "codex"]);
  expect(checkpointBefore).not.toHaveBeenCalled();
  await send(BASH);
  expect(checkpointBefore).toHaveBeenCalledOnce();
});

test("a save that fails is denied where nobody can be asked", async () => {
  decide.mockReturnValue(decisionOf([]));
  checkpointBefore.mockReturnValue({ decision: finding("ask") });
  expect(await send(BASH, ["PreToolUse", "--agent=codex"])).toMatchObject({ code: 2 });
});

test("a fault in one session handler is logged, and silences no other", async () => {
  inboxBlock.mockImplementation(fail);
  const journal = new Journal({ root: project, env }, "s");
  journal.append("context-warning", { tokens: 160_000 });
  expect(await send({ session_id: "s", source: "compact" }, ["SessionStart"])).toEqual({});
  expect(journal.read("context-warning").at(-1).tokens).toBe(0);
  expect(lastLogged()).toMatchObject({ verdict: "fault", event: "session-start" });
});

test("a session hook that runs past the deadline ends in silence", async () => {
  inboxBlock.mockImplementation(() => {
    for (;;);
  });
  expect(await send({ hook_event_name: "SessionStart" }, [], 300)).toEqual({});
});
