import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BIN, scratch } from "./support/scratch.ts";

const payload = (place, command) => ({ tool_input: { command }, cwd: place.project });
const list = (place) => JSON.parse(place.rulesmith(["undo", "--json"]).stdout);

/** As an agent's client would: the hook first, then the command. */
function discard(place, command) {
  expect(place.hook(payload(place, command))).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(place.run("sh", ["-c", command]).status).toBe(0);
}

function withEdit() {
  const place = scratch({ "src/app.ts": "committed\n" });
  place.write({ "src/app.ts": "my work\n" });
  return place;
}

test("only the hook saves, with no git identity, and the save outlives gc and stays at home", () => {
  const place = withEdit();
  fs.writeFileSync(path.join(place.home, ".gitconfig"), "[user]\nuseConfigOnly = true\n");
  expect(place.rulesmith(["check", "git checkout src/app.ts"]).status).toBe(0);
  expect(place.hook(payload(place, "git checkout src/app.ts && git push origin main")).status).toBe(2);
  expect(list(place)).toEqual([]);

  discard(place, "git checkout src/app.ts");
  place.git("gc", "-q", "--prune=now");
  place.git("fsck", "--strict");
  place.git("push", "-q", "--all");
  expect(place.git("ls-remote", "origin")).not.toContain("rulesmith");
  expect(place.rulesmith(["undo"]).stdout).toMatch(/git checkout src\/app\.ts\n +files: src\/app\.ts/);
  expect(place.rulesmith(["undo", "last"], { cwd: path.join(place.project, "src") }).status).toBe(0);
  expect(place.read("src/app.ts")).toBe("my work\n");
  expect(place.rulesmith(["undo", "last"]).stdout).toContain("already in place");
});

test("newer work is saved before it is overwritten", () => {
  const place = withEdit();
  discard(place, "git restore src");
  place.write({ "src/app.ts": "newer work\n" });
  const { displaced } = JSON.parse(place.rulesmith(["undo", list(place)[0].id, "--json"]).stdout);
  expect(place.read("src/app.ts")).toBe("my work\n");
  place.rulesmith(["undo", displaced]);
  expect(place.read("src/app.ts")).toBe("newer work\n");
});

test("nothing is restored over work that cannot be saved, or through a link", () => {
  const place = withEdit();
  discard(place, "rm -rf src");
  place.write({ "src/app.ts": Buffer.alloc(26 << 20) });
  expect(place.rulesmith(["undo", "last"])).toMatchObject({ status: 1, stderr: expect.stringContaining("larger") });

  fs.renameSync(path.join(place.project, "src"), path.join(place.home, "elsewhere"));
  fs.symlinkSync("../elsewhere", path.join(place.project, "src"));
  expect(place.rulesmith(["undo", "last"])).toMatchObject({ status: 1, stderr: expect.stringContaining("in the way") });
  expect(fs.statSync(path.join(place.project, "src/app.ts")).size).toBe(26 << 20);
});

test("a branch comes back beside one that has taken its name", () => {
  const place = withEdit();
  place.git("commit", "-qam", "Work");
  const tip = place.git("rev-parse", "HEAD");
  discard(place, "git switch main && git branch -D feature && git branch feature");
  const { branches } = JSON.parse(place.rulesmith(["undo", "last", "--json"]).stdout);
  expect(place.git("rev-parse", "feature", ...branches)).toBe(`${place.git("rev-parse", "main")}\n${tip}`);
});

test("a project that has moved gets its work back", () => {
  const place = withEdit();
  discard(place, "git restore src");
  const cwd = path.join(place.home, "moved 日本");
  fs.renameSync(place.project, cwd);
  place.rulesmith(["undo", "last"], { cwd });
  expect(fs.readFileSync(path.join(cwd, "src/app.ts"), "utf8")).toBe("my work\n");
});

test("bad usage names the fix", () => {
  const place = withEdit();
  expect(place.rulesmith(["undo", "last"])).toMatchObject({ status: 1, stderr: expect.stringContaining("no saved") });
  discard(place, "git restore src");
  expect(place.rulesmith(["undo", "zzz"])).toMatchObject({ status: 2, stderr: expect.stringContaining("to list") });
  expect(place.rulesmith(["undo"], { cwd: place.home }).status).toBe(2);
});

test("of 50 hooks at once, each one saves its own work or stops the call", async () => {
  const names = Array.from({ length: 50 }, (_, index) => `file${index}`);
  const place = scratch(Object.fromEntries(names.map((name) => [name, "committed\n"])));
  place.write(Object.fromEntries(names.map((name) => [name, name])));
  const hook = (name) =>
    new Promise((resolve) => {
      const options = { cwd: place.project, env: place.env };
      const child = execFile(process.execPath, [BIN, "hook"], options, (_, out, err) => resolve(out + err));
      child.stdin.end(JSON.stringify(payload(place, `git checkout -- ${name}`)));
    });
  const answers = await Promise.all(names.map(hook));
  const passed = names.filter((_, index) => answers[index] === "");
  // On a loaded machine a hook may run out of time, but none may fail for another's sake.
  expect(answers.filter((answer) => answer && !/deadline|in time|seconds/.test(answer))).toEqual([]);
  expect(passed.length).toBeGreaterThan(0);
  expect(list(place).flatMap(({ files }) => files)).toEqual(expect.arrayContaining(passed));
});
