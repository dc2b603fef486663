import { expect, test } from "vitest";
import { actionsIn } from "../../test/support/judge.ts";
import { scratch } from "../../test/support/scratch.ts";
import { findImports } from "./markdown-imports.ts";

test.each([
  ["@a.md and @~/b.md\r\n> @./c.md#part", ["a.md", "~/b.md", "./c.md"]],
  ["**@a.md**, _@b_c.md_ and [@d.md](d.md)", ["a.md", "b_c.md", "d.md"]],
  ["@my\\ notes.md", ["my notes.md"]],
  ["- one\n\n    @a.md", ["a.md"]],
  ["text\n\n    @a.md", []],
  ["````\n```\n@a.md\n````\n@b.md", ["b.md"]],
  ["- ```sh\n  @a.md\n  ```\n~~~\n@b.md", []],
  ["`` ` @a.md `` and `x\n@b.md`", []],
  ["a stray `\n\n@a.md and `", ["a.md"]],
  ["<!--\n@a.md\n--> me@example.md (@b.md)", []],
])("%j imports %j", (text, targets) => {
  expect(findImports(text).map(({ target }) => target)).toEqual(targets);
});

const { write } = actionsIn(scratch({ "web/NOTES": "", "web/lib/a.js": "" }));

test.each([
  ["@docs/x.md を参照。", "deny"],
  ["@docs/設計.md", "deny"],
  ["See @NOTES, too", "deny"],
  ["@lib/new.js", "deny"],
  ["@../AGENTS.md", "pass"],
  ["Use @solana/web3.js, @acme/ui@1.2 and @pytest.fixture. Mail anyone @example.com", "pass"],
])("%j in a nested CLAUDE.md is %s", async (text, verdict) => {
  const decision = await write("web/CLAUDE.md", `# Web\n\n${text}\n`);
  expect(decision.verdict).toBe(verdict);
  if (verdict === "deny") expect(decision.findings[0].line).toBe(3);
});
