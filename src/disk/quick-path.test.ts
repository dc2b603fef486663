import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import quick from "./quick-path.ts";

const anyPath = fc
  .array(fc.constantFrom("/", "/", "a", ".b", ".", ".."), { maxLength: 5 })
  .map((parts) => parts.join(""));

test("it answers as node:path does", () => {
  fc.assert(
    fc.property(anyPath, anyPath, anyPath, (a, b, c) => {
      expect(quick.join(a, b, c)).toBe(path.join(a, b, c));
      expect(quick.resolve(a, b, c)).toBe(path.resolve(a, b, c));
      expect(quick.relative(a, a + b)).toBe(path.relative(a, a + b));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
