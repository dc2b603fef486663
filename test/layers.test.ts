import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";

const SRC = path.resolve(import.meta.dirname, "../src");
const sources = fs
  .readdirSync(SRC, { recursive: true })
  .filter((name) => name.endsWith(".ts") && !name.endsWith(".test.ts"));

test("only the bash reader imports the parser", () => {
  const importers = sources.filter((name) => fs.readFileSync(path.join(SRC, name), "utf8").includes('from "unbash"'));
  expect(importers.filter((name) => !name.startsWith("analysis/bash/"))).toEqual([]);
});
