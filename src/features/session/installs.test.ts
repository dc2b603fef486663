import { expect, test } from "vitest";
import { lastIsRepeat } from "./installs.ts";

test.each([
  ["p0", false],
  ["p0 u1", true],
  ["p0 p1", false],
  ["p0 u60", false],
  ["p0 u1 u2", false],
  ["p0 u1 u2 p3", true],
  ["p0 p1 u2 u3", true],
  ["p0 u2 p11", false],
])("after the arrivals %s, that the last is a repeat is %s", (arrivals, repeats) => {
  const read = arrivals.split(" ").map((word) => ({ install: word[0], time: Number(word.slice(1)) * 1000 }));
  expect(lastIsRepeat(read)).toBe(repeats);
});
