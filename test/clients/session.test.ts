import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { runClient } from "./support/run.ts";

function installed(files = {}) {
  const place = scratch(files);
  place.rulesmith(["init"]);
  place.rulesmith(["init", "--user"]);
  return place;
}

const resuming = ({ events }) => ({ args: ["--resume", events.at(-1).session_id] });

test("the model receives the inbox once, and again on resume and after a compaction", async () => {
  const place = installed({ "tasks/prompts/2024-01-01_a.md": "# Handover: Fix the login form\n" });
  const first = await runClient("claude", place, []);
  expect(first.requests.at(-1).raw.match(/2024-01-01_a\.md: Fix the login form/g)).toHaveLength(1);

  place.rulesmith(["inbox", "send", "Sent in between"]);
  expect((await runClient("claude", place, [], resuming(first))).modelSaw("Sent in between")).toBe(true);

  const compaction = await runClient("claude", place, [], { ...resuming(first), prompt: "/compact" });
  expect(compaction.events.map(({ subtype }) => subtype)).toContain("compact_boundary");
  place.rulesmith(["inbox", "done", "2024-01-01_a", "sent-in-between"]);
  expect((await runClient("claude", place, [], resuming(first))).modelSaw("Fix the login form")).toBe(true);
});

test("a long context brings one warning, and the stop goes ahead", async () => {
  const place = installed();
  const turn = (tokens) => [{ text: "Done.", usage: { cache_read_input_tokens: tokens } }];
  const warnings = ({ events }) =>
    events.filter(({ subtype, stdout }) => subtype === "hook_response" && stdout.includes("160k"));
  const short = await runClient("claude", place, turn(1000));
  const long = await runClient("claude", place, turn(160_000), resuming(short));
  const again = await runClient("claude", place, turn(160_000), resuming(short));
  expect([short, long, again].map((run) => warnings(run).length)).toEqual([0, 1, 0]);
  expect(long.events.at(-1)).toMatchObject({ subtype: "success", num_turns: 1, result: "Done." });
});

test("actionlint accepts the workflow that `init --github` writes", () => {
  const place = scratch();
  place.rulesmith(["init", "--github"]);
  const { error, status, stdout } = place.run("actionlint", [".github/workflows/ops-prompt-notify.yml"], {
    env: { PATH: process.env.PATH },
  });
  expect(error, "This test needs actionlint on the PATH").toBeUndefined();
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});

test("Copilot, which runs Claude's hooks beside its own, receives the inbox once", async () => {
  const place = scratch({ "tasks/prompts/a.md": "# Fix the login form\n" });
  place.rulesmith(["init", "--agent", "claude,copilot"]);
  const { requests } = await runClient("copilot", place, []);
  expect(requests.at(-1).raw.match(/Fix the login form/g)).toHaveLength(1);
});
