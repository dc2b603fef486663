import fs from "node:fs";
import path from "node:path";
import * as v from "valibot";
import { expect, test } from "vitest";
import { scratch } from "../../../test/support/scratch.ts";
import { runShell } from "../../lib/process.ts";
import { askModel } from "./ask.ts";
import { openBackend } from "./backend.ts";
import { openHandouts } from "./hosted.ts";
import { lastJsonObject, readReply } from "./reply.ts";
import { fillPrompt } from "./step.ts";

const read = (text) => readReply(v.object({ n: v.number() }), text);
const ask = (agentCommand, options = {}) => {
  const { project } = scratch();
  const step = { version: 1, id: "s", role: "any", workspace: project, prompt: "Count." };
  const asked = askModel(openBackend({ agentCommand }), step, {
    access: "read",
    timeLimitMs: 60_000,
    read,
    ...options,
  });
  return asked.then((answer) => ({ ...answer, seen: () => fs.readFileSync(path.join(project, "seen"), "utf8") }));
};

test.each([
  ['{"n":1} then {"n":2}', { n: 2 }],
  ['Here:\n```json\n{\n "n": {"m": "}"}\n}\n```\nBye {name}', { n: { m: "}" } }],
  ['an open {"quote\n{"n":"a \\" b"}', { n: 'a " b' }],
  ['\uFEFF{"n":\r\n3}\r\n', { n: 3 }],
  ["no object", undefined],
  ['{"a":'.repeat(200_000), undefined],
  [`${'{"a":'.repeat(200_000)}{"n":4}`, { n: 4 }],
])("finds the last JSON object (%#)", (text, object) => expect(lastJsonObject(text)).toEqual(object));

test("a value is never read as a template", () => {
  expect(fillPrompt("{{a}} {{b}}", { a: "{{b}} $&", b: 1 })).toBe("{{b}} $& 1");
});

test("a command gets the prompt and the step, and its error back", async () => {
  const asked = await ask(`[ -e seen ] && echo '{"n":1}' || echo '{"n":"x"}'; cat - "$RULESMITH_STEP" > seen`);
  expect(asked.reply).toEqual({ n: 1 });
  expect(asked.seen()).toMatch(/^Count\..*"n": Invalid type.*"role": "any"/s);
});

test.each([
  ["echo nonsense", /malformed 3 times/],
  [`echo '{"n":1}'; echo rate limit >&2; exit 1`, /status 1: rate limit/],
  [`echo '{"n":1,"is_error":true}'`, /is_error/],
])("gives up on `%s` after three attempts", async (command, message) => {
  const asked = await ask(`printf x >> seen; ${command}`);
  expect(asked.fault.message).toMatch(message);
  expect(asked.seen()).toBe("xxx");
});

test("a step has a time limit", async () => {
  expect((await ask("sleep 60", { timeLimitMs: 50 })).fault.message).toMatch(/past the limit/);
});

test("a child left in the background holds nothing up", async () => {
  const ended = await runShell("sleep 600 & echo hi", { cwd: scratch().project, timeLimitMs: 600_000 });
  expect(ended).toMatchObject({ status: 0, stdout: "hi\n" });
});

test("only the end of a long output is kept", async () => {
  const options = { cwd: scratch().project, timeLimitMs: 600_000, maxOutput: 7 };
  expect(await runShell("seq 100000", options)).toMatchObject({ stdout: "100000\n", clipped: true });
  expect(await runShell("echo 100000", options)).toMatchObject({ stdout: "100000\n", clipped: false });
});

test("a reply that is too long is told so", () => {
  expect(read(`{"n":1,"more":"${"x".repeat(2_000_000)}"}`).problem).toMatch(/last 2000000 characters/);
});

test("a hosted step is handed out once, and fails at its third bad reply", () => {
  const handouts = openHandouts(path.join(scratch().root, "desk"));
  expect([handouts.handOut("a"), handouts.handOut("a")]).toEqual([true, false]);
  const accept = (text) => handouts.accept("a", text, read, () => "retry");
  expect(() => accept("?")).toThrow("submit a again");
  expect(() => accept("?")).toThrow("submit a again");
  expect(() => accept("?")).toThrow(/malformed 3 times.*To try again: retry/s);
  handouts.recall();
  expect(handouts.handOut("a")).toBe(true);
  expect(accept('{"n":1}')).toEqual({ n: 1 });
});
