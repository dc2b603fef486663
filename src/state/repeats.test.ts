import { expect, test } from "vitest";
import { repeatFinder } from "./repeats.ts";

test.each([
  ["p0", false],
  ["p0 u1", true],
  ["p0 p1", false],
  ["p0 u60", false],
  ["p0 u1 u2", false],
  ["p0 u1 u2 p3", true],
  ["p0 p1 u2 u3", true],
  ["p0 u2 p11", false],
])("after the sightings %s, that the last is a repeat is %s", (sightings, repeats) => {
  const read = sightings.split(" ").map((word) => ({ key: "stop", via: word[0], time: Number(word.slice(1)) * 1000 }));
  expect(read.map(repeatFinder()).at(-1)).toBe(repeats);
});
