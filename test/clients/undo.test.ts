import { expect, test } from "vitest";
import { CLIENTS } from "./support/clients.ts";
import { guardedProject } from "./support/guarded.ts";
import { runClient } from "./support/run.ts";

const TIDY = `import fs from "node:fs";
fs.rmSync("notes.txt");
fs.writeFileSync("src/date.js", "");
`;

test("in Claude Code, a script that destroys uncommitted work runs unasked, and `undo last` restores it", async () => {
  const place = guardedProject([], { files: { "tidy.mjs": TIDY } });
  place.write({ "notes.txt": "notes\n", "src/date.js": "mine\n" });
  await runClient("claude", place, [CLIENTS.claude.shell("node tidy.mjs")]);
  expect([place.has("notes.txt"), place.read("src/date.js")]).toEqual([false, ""]);

  place.write({ "README.md": "later work\n" });
  expect(place.rulesmith(["undo", "last"]).status).toBe(0);
  expect(["notes.txt", "src/date.js", "README.md"].map(place.read)).toEqual(["notes\n", "mine\n", "later work\n"]);
});
