import { expect, test } from "vitest";
import { explain } from "./message.ts";

const told = (verdict, rules) =>
  explain({
    verdict,
    findings: rules.map((rule, index) => ({ verdict, rule, reason: `part ${index}`, instead: "" })),
  }).split("\n");

test("a refusal gives its first three causes, and counts the rest", () => {
  expect(told("deny", ["a", "b", "c", "d", "e"]).slice(2)).toEqual(["❌ Blocked: part 2 (c).", "… and 2 more."]);
});

test("every rule that warns is heard", () => {
  expect(told("warn", ["a", "a", "a", "a", "b", "c"]).slice(3)).toEqual([
    "⚠️ Warning: part 4 (b).",
    "⚠️ Warning: part 5 (c).",
    "… and 1 more.",
  ]);
});
