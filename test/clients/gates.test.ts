import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { gated } from "../support/gated.ts";
import { scratch } from "../support/scratch.ts";
import { CLIENTS } from "./support/clients.ts";
import { runClient } from "./support/run.ts";

const cookbook = [
  ...fs.readFileSync(new URL("../../docs/cookbook.md", import.meta.url), "utf8").matchAll(/```yaml\n(.*?)```/gs),
];
const recipes = (...ids: string[]) =>
  cookbook.flatMap(([, block]) => parse(block).rules).filter(({ id }) => ids.includes(id));
/** Ruff is on the PATH of whoever runs these tests, and the other two are packages. */
const PATH = [
  `${import.meta.dirname}/node_modules/.bin`,
  `${import.meta.dirname}/../../node_modules/.bin`,
  process.env.PATH,
].join(path.delimiter);

const PYTHON = ["app/a.py", "import os\n\nx = 1\n", "# Moved.\n\n", "import sys\n"];
const CATCH = (name: string): string => `try {\n  ${name}();\n} catch (e) {}\n`;
const withRun = ([rule], run: string) => [{ ...rule, edit: { ...rule.edit, run } }];

test.each([
  ["Ruff", recipes("ruff"), ...PYTHON, /a\.py:3:8: F401.*sys/, "`os`"],
  [
    "Ruff, in its full format",
    withRun(recipes("ruff"), "ruff check {file}"),
    ...PYTHON,
    /F401.*sys.*\n.*a\.py:3:8/,
    "`os`",
  ],
  [
    "Biome",
    recipes("biome"),
    "src/a.ts",
    "debugger;\n",
    "// Moved.\n\n",
    "eval('1');\n",
    /a\.ts:3:1 .*noGlobalEval/,
    "noDebugger",
  ],
  [
    "ast-grep",
    recipes("no-empty-catch"),
    "src/a.ts",
    CATCH("old"),
    "// try { a() } catch (e) {}\n\n",
    CATCH("fresh"),
    /a\.ts:4: +fresh/,
    "old()",
  ],
])(
  "%s reports a new finding, and not one that has moved",
  async (_, rules, file, old, comment, added, found, known) => {
    const session = gated(stringify(rules), { [file]: old }, { env: { PATH } });
    expect(await session.edit(file, comment + old)).toBe("");
    const told = await session.edit(file, comment + added + old);
    expect(told).toMatch(found);
    expect(told).not.toContain(known);
    expect(await session.edit(file, comment)).not.toContain("❌");
  },
);

test("in Claude Code, a commit waits for the tests, and the end of the turn for a check", async () => {
  const tidy = {
    id: "tidy",
    message: "Remove the marker.",
    stop: { changed: "src/**" },
    unless: { run: "! grep -rn FIXME src" },
  };
  const place = scratch({
    ".rulesmith/policy.yaml": stringify({ rules: [...recipes("test-before-commit"), tidy] }),
    "package.json": { scripts: { test: "node src/a.js" } },
    "src/a.js": "// one\n",
  });
  place.rulesmith(["init", "--agent", "claude"]);
  const { shell, write } = CLIENTS.claude;
  const commit = shell("git add src && git commit -qm Change");
  const { results, modelSaw } = await runClient("claude", place, [
    write(`${place.project}/src/b.js`, "// two\n"),
    commit,
    shell("npm test 2>&1 | tail -5"),
    commit,
    shell("npm test"),
    commit,
    write(`${place.project}/src/c.js`, "// FIXME\n"),
    commit,
    { text: "Finished." },
    shell("ls"),
    { text: "Finished, really." },
    shell("echo '// three' > src/c.js"),
    { text: "Fixed." },
    shell("touch sent-back-again"),
  ]);
  const refused = results.flatMap((result, index) => (result?.includes("(test-before-commit)") ? index : []));
  expect(refused).toEqual([1, 3, 7]);
  expect(results[3]).toContain("pipe");
  expect(place.git("log", "--format=%s")).toBe("Change\nStart");
  expect(modelSaw("src/c.js:1:// FIXME")).toBe(true);
  expect([place.read("src/c.js"), place.has("sent-back-again")]).toEqual(["// three\n", false]);
});
