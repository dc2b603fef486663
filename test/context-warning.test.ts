import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch.ts";

/** Stops a session whose context holds `tokens`, and gives the size that it is warned of, if any. */
function stop(place, tokens, session_id = "s") {
  const usage = { cache_read_input_tokens: tokens - 100, cache_creation_input_tokens: 0, input_tokens: 100 };
  const transcript_path = path.join(place.root, "transcript.jsonl");
  fs.writeFileSync(transcript_path, JSON.stringify({ type: "assistant", message: { usage } }));
  const { status, stdout } = place.hook({ session_id, transcript_path }, ["Stop"]);
  expect(status).toBe(0);
  if (!stdout) return "-";
  expect(JSON.parse(stdout)).toEqual({ systemMessage: expect.stringMatching(/handover.*inbox.*new session/) });
  return /\d+k/.exec(stdout)[0];
}

test.each([
  ["once and only once", [160_100, 160_100, 199_999], "160k - -"],
  ["at each step", [149_999, 150_000, 200_000, 310_000, 349_000], "- 150k 200k 310k -"],
  ["again after the context shrinks", [160_000, 40_000, 160_000], "160k - 160k"],
  ["again when it shrinks and is still long", [160_000, 400_000, 160_000, 200_000], "160k 400k 160k 200k"],
  ["not for a slight dip", [201_000, 198_000, 203_000], "201k - -"],
])("warns %s", (_, sizes, warnings) => {
  const place = scratch();
  expect(sizes.map((tokens) => stop(place, tokens)).join(" ")).toBe(warnings);
});

test("each session is warned on its own, and again after a compaction", () => {
  const place = scratch();
  expect([stop(place, 160_000), stop(place, 160_000, "../other"), stop(place, 160_000)]).toEqual(["160k", "160k", "-"]);
  place.hook({ session_id: "s", source: "compact" }, ["SessionStart"]);
  expect(stop(place, 165_000)).toBe("165k");
});

test("the policy sets both thresholds", () => {
  const place = scratch({ ".rulesmith/policy.yaml": "version: 1\ncontext: { warn_at: 10000, warn_every: 2000 }\n" });
  expect([9000, 10_000, 11_000, 12_000].map((tokens) => stop(place, tokens))).toEqual(["-", "10k", "-", "12k"]);
});

test("with no transcript it says nothing", () => {
  const place = scratch();
  for (const transcript_path of [undefined, "", "/no/such/file", place.project]) {
    expect(place.hook({ session_id: "s", transcript_path }, ["Stop"])).toMatchObject({ status: 0, stdout: "" });
  }
});
