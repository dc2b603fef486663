import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { gated } from "./support/gated.ts";

const linted = (run: string): string =>
  `  - id: lint\n    message: Fix it.\n    edit:\n      files: "**/*.js"\n      run: ${JSON.stringify(run)}\n`;
const BIN = path.resolve(import.meta.dirname, "../node_modules/.bin");

test("Biome: only a new finding counts, however the lines have moved", async () => {
  const old = "export function a(x) {\n  debugger;\n  return x;\n}\n";
  const session = gated(linted(`${BIN}/biome lint --max-diagnostics none {file}`), {
    "src/a.js": old,
    "biome.json": "{}",
  });
  expect(await session.edit("src/a.js", `// One\n// Two\n${old}`)).toBe("");
  const told = await session.edit("src/a.js", old.replace("debugger;", "debugger;\n  if (x == 1) return 2;"));
  expect(told).toMatch(/1 new finding \(lint\)\.\nFix it\.\n\nsrc\/a\.js:3:\d+ lint\/suspicious\/noDoubleEquals/);
  expect(told).not.toContain("noDebugger");
  expect(fs.readdirSync(path.join(session.project, "src"))).toEqual(["a.js"]);
});

test("of findings alike the new one is named, after a shell's write or move too, and by scan", async () => {
  const session = gated(linted("grep -Hn TODO {file}"), { "src/a.js": "x\nTODO old\n" });
  const write = (text) => () => void session.write({ "src/a.js": text });
  expect(await session.ran("sed -i 1d src/a.js", write("TODO old\n"))).toBe("");
  expect(await session.ran("mv src/a.js src/b.js", () => void session.git("mv", "src/a.js", "src/b.js"))).toBe("");
  session.git("mv", "src/b.js", "src/a.js");
  const told = await session.ran("printf 'TODO new\\nTODO old\\n' > src/a.js", write("TODO new\nTODO old\n"));
  expect(told).toMatch(/\n\nsrc\/a\.js:1:TODO new\nThe change is already on disk/);
  expect(session.rulesmith(["scan"])).toMatchObject({ status: 1, stdout: expect.stringContaining("a.js:1:TODO new") });
  expect(session.rulesmith(["scan", "--staged"]).status).toBe(0);
});

test.each(["{file}", '"{file}"', "'{file}'"])("a file's name stays one argument in %s", async (place) => {
  const session = gated(linted(`printf '%s\\n' ${place} >> ../names`));
  const name = `-a b 'c' "d" $(touch e) \`touch f\` *.js`;
  expect(await session.edit(name, "x\n")).toBe("");
  expect([session.read("../names"), session.has("e"), session.has("f")]).toEqual([`./${name}\n`, false, false]);
});

test.each([
  ["a check that only fails", "! grep -q bad {file}", "bad\n", "failed with status 1"],
  ["the same on a file that failed before", "! grep -q one {file}", "one\ntwo\n", /^$/],
  ["a search that finds nothing", "grep -Hn bad {file}", "two\n", /^$/],
  ["a linter that is broken", "echo no config; exit 2 # {file}", "two\n", /status 2.*no config/s],
  ["a linter that is missing", "no-such-linter {file}", "two\n", "could not be started"],
])("%s", async (_, run, text, told) => {
  expect(await gated(linted(run)).edit("src/a.js", text)).toMatch(told);
});
