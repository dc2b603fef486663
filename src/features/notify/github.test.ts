import { expect, test } from "vitest";
import { startGitHub } from "../../../test/support/github.ts";
import { openGitHub } from "./github.ts";

async function connect(...answers) {
  const server = await startGitHub();
  server.interfere = () => answers.shift();
  const waits = [];
  return { waits, github: openGitHub(server.env, async (ms) => waits.push(Math.round(ms / 1000))) };
}

test.each([
  ["retry-after", [[429, {}, { "retry-after": "7" }]], [7]],
  ["a minute, then longer", Array(2).fill([403, { message: "You have exceeded a secondary rate limit" }]), [60, 120]],
  ["a reset that has passed", [[403, {}, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1" }]], [1]],
])("a rate limit is waited out by %s", async (_, answers, expected) => {
  const { github, waits } = await connect(...answers);
  expect(await github.write("POST", "/labels", { name: "a" })).toEqual({ name: "a" });
  expect(waits).toEqual(expected);
});

test.each([
  [[401, {}], "Check GITHUB_TOKEN"],
  [[403, { message: "Resource not accessible by integration" }], "issues: write"],
  [[410, {}], "Issues are off"],
  [[403, {}, { "retry-after": "3600" }], "Run it again later"],
  [[200, [], { link: '<http://127.0.0.1:9/next>; rel="next"' }], "the token is not sent there"],
])("the answer %j fails at once, with its fix", async (answer, fix) => {
  const { github, waits } = await connect(answer);
  await expect(github.list("/issues")).rejects.toThrow(fix);
  expect(waits).toEqual([]);
});

test("a read is tried again after a server error, but not for ever", async () => {
  expect(await (await connect([502, {}])).github.list("/issues")).toEqual([]);
  await expect((await connect(...Array(4).fill([502, {}]))).github.list("/issues")).rejects.toThrow("502");
});

test("writes are a second apart on a server that has rate limits", async () => {
  const { github, waits } = await connect(...Array(3).fill([201, {}, { "x-ratelimit-limit": "1000" }]));
  for (const name of "abc") await github.write("POST", "/labels", { name });
  expect(waits).toEqual([1, 1]);
});
