import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../../../test/support/scratch.ts";
import { contextSize } from "./context-size.ts";
import { linesFromEnd } from "./tail.ts";

const place = scratch();
const file = path.join(place.project, "transcript.jsonl");
const sizeOf = (lines, ending = "\n") => {
  place.write({ [file]: lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join(ending) });
  return contextSize(file);
};
const turn = (tokens, more = {}, message = {}) => ({
  type: "assistant",
  message: { usage: { input_tokens: tokens, output_tokens: 7 }, ...message },
  ...more,
});
const boundary = { type: "system", subtype: "compact_boundary" };
const usage = { input_tokens: 1, cache_read_input_tokens: 20, cache_creation_input_tokens: 300, output_tokens: 4000 };

test.each([
  ["the three input counts", [turn(0, {}, { usage })], 321],
  ["the latest turn", [turn(9), turn(5), { type: "user" }, ""], 5],
  ["past a subagent", [turn(5), turn(9, { isSidechain: true })], 5],
  ["past a subagent's progress", [turn(5), { type: "progress", data: { message: turn(9) } }], 5],
  ["past a subagent's result", [turn(5), { type: "user", toolUseResult: { usage } }], 5],
  ["past a subagent's compaction", [turn(5), { ...boundary, isSidechain: true }], 5],
  ["past synthetic lines", [turn(5), turn(9, {}, { model: "<synthetic>" }), turn(0)], 5],
  ["past a line that is half written", [turn(5), '{"type":"assistant","message":{"usage":{"inp'], 5],
  ["past talk of a boundary", [turn(5), { type: "user", message: { content: JSON.stringify(boundary) } }], 5],
  ["nothing before a compaction", [turn(9), boundary, { type: "user" }], 0],
  ["nothing before a microcompaction", [turn(9), { type: "system", subtype: "microcompact_boundary" }], 0],
  ["what follows a compaction", [turn(9), boundary, turn(5)], 5],
  ["past a line longer than the tail", [turn(5), { type: "user", text: "あ".repeat(7 << 20) }], 5],
  ["a turn of many blocks", [turn(9), turn(5, { text: "あ".repeat(1 << 20) })], 5],
  ["a first line after a byte-order mark", [`\uFEFF${JSON.stringify(turn(5))}`], 5],
  ["no usage", [{ type: "user" }], undefined],
  ["an empty file", [], undefined],
])("counts %s", (_, lines, tokens) => {
  expect(sizeOf(lines)).toBe(tokens);
  expect(sizeOf(lines, "\r\n")).toBe(tokens);
});

test("says nothing of a missing file or a folder", () => {
  expect([path.join(place.project, "gone"), place.project].map(contextSize)).toEqual([undefined, undefined]);
});

test("does not search a long file to its start", () => {
  expect(sizeOf([turn(5), ...Array(20_000).fill("x".repeat(1000))])).toBeUndefined();
});

test("finds each wanted line wherever the blocks fall", () => {
  const padding = fc.oneof(fc.nat(3), fc.integer({ min: 65_520, max: 65_545 }));
  const line = fc.tuple(padding, fc.constantFrom("WANTED", ""), padding);
  const property = fc.property(fc.array(line, { maxLength: 5 }), (parts) => {
    const lines = parts.map(([before, word, after]) => "a".repeat(before) + word + "b".repeat(after));
    const isWanted = (text) => text.includes("WANTED");
    place.write({ [file]: lines.join("\n") });
    expect([...linesFromEnd(file, /WANTED/)].filter(isWanted)).toEqual(lines.filter(isWanted).reverse());
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
