import fs from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { judgeIn } from "./support/judge.ts";
import { scratch } from "./support/scratch.ts";

// A failure of git or of a read is never taken for "nothing there".

const place = scratch({
  "notes/a.txt": "uncommitted\n",
  "package.json": { scripts: { ship: "git push --force origin main" } },
});
afterEach(() => vi.restoreAllMocks());

describe.each([
  ["exits with 1", "exit 1"],
  ["exits with 128", "echo 'fatal: detected dubious ownership' >&2; exit 128"],
  ["is killed", "kill -9 $$"],
  ["is not installed", undefined],
])("with a git that %s", (_, script) => {
  const bin = fs.mkdtempSync(path.join(place.home, "bin"));
  if (script) fs.writeFileSync(path.join(bin, "git"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const broken = { ...place, env: { ...place.env, PATH: bin } };

  test.each([
    "find . -name '*.txt' -delete",
    "rm -rf notes",
    "git checkout gone.txt",
    "git add -A",
    "git commit -am x",
  ])("%s asks", async (command) => expect((await judgeIn(broken, command)).verdict).toBe("ask"));

  test("a command that needs no git is judged as ever", async () => {
    expect((await judgeIn(broken, "ls notes")).outcome).toBe("pass");
    expect((await judgeIn(broken, "git push origin main")).verdict).toBe("deny");
  });
});

function failOn(call, name, code) {
  const real = fs[call];
  vi.spyOn(fs, call).mockImplementation((file, ...rest) => {
    if (file === path.join(place.project, name)) throw Object.assign(new Error(`${code}: ${file}`), { code });
    return real(file, ...rest);
  });
}

test.each([
  ["readFileSync", "package.json", "EACCES", "npm run ship"],
  ["readFileSync", ".git/HEAD", "EACCES", "git push origin HEAD"],
  ["statSync", ".git/HEAD", "EACCES", "git push origin HEAD"],
  ["statSync", "notes", "EIO", "rm -rf notes"],
  ["readdirSync", "notes", "EMFILE", "cat notes/*"],
])("when %s of %s fails with %s, `%s` asks and names the file", async (call, name, code, command) => {
  failOn(call, name, code);
  const { verdict, findings } = await judgeIn(place, command);
  expect([verdict, findings[0].reason]).toEqual(["ask", expect.stringContaining(name)]);
});

test.each(["grep -r word .", "cat */*.txt"])("`%s` passes over a folder that it may not read", async (command) => {
  failOn("readdirSync", "notes", "EACCES");
  expect((await judgeIn(place, command)).outcome).toBe("pass");
});
