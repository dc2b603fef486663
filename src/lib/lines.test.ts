import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "../../test/support/scratch.ts";
import { readLines } from "./lines.ts";

test("lines come whole across chunks, and one that is too long comes as undefined", () => {
  const file = path.join(scratch().root, "lines");
  const long = "語".repeat(700_000);
  fs.writeFileSync(file, `a\n${long}\n\n${long}${long}\nlast`);
  expect([...readLines(file, 3 << 20)]).toEqual(["a", long, "", undefined, "last"]);
});
