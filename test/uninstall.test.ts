import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { callHook, cloneOf, fireHook, snapshot } from "./support/installed.ts";
import { BIN, scratch, writeFiles } from "./support/scratch.ts";

const SETTINGS = ".claude/settings.json";
const OWN = '{\n\t"permissions": { "deny": ["Bash(git push origin main)"] },\n\t"hooks": {}\n}';
const ALL = ["--agent", "claude,codex,gemini,copilot,opencode"];

test.each([
  {},
  { [SETTINGS]: OWN, ".claude/settings.local.json": "{ }", ".gemini/settings.json": "{\n  // mine\n}\n" },
])("uninstall gives back every byte (%#)", (files) => {
  const place = scratch(files);
  const before = snapshot(place.project);
  expect(place.rulesmith(["init", ...ALL, "--git-hooks", "--github"]).status).toBe(0);
  expect(callHook(place, "git push origin main").status).toBe(2);
  const during = snapshot(place.project);
  expect(place.rulesmith(["uninstall", "--dry-run"]).stdout).toContain("would remove");
  expect(snapshot(place.project)).toEqual(during);
  expect(place.rulesmith(["uninstall"]).status).toBe(0);
  expect(snapshot(place.project)).toEqual(before);
  expect(place.rulesmith(["uninstall"])).toMatchObject({ status: 0, stdout: expect.stringContaining("not installed") });
});

test("a teammate undoes it with the committed runtime", () => {
  const place = scratch({ [SETTINGS]: OWN });
  place.rulesmith(["init"]);
  const cwd = cloneOf(place);
  fireHook(place, "SessionStart", { source: "startup" }, { start: cwd });
  expect(place.run("node", [".rulesmith/runtime/rulesmith.cjs", "uninstall"], { cwd }).status).toBe(0);
  expect(place.git("-C", cwd, "diff", "--stat", "origin/main")).toBe("");
  expect(place.git("-C", cwd, "ls-files", "--others")).toBe("");
});

test("after the folder is deleted, the last commit still tells whose entries are whose", () => {
  const place = scratch({ [SETTINGS]: OWN });
  place.rulesmith(["init"]);
  cloneOf(place);
  fs.rmSync(path.join(place.project, ".rulesmith"), { recursive: true });
  place.rulesmith(["init"]);
  place.rulesmith(["uninstall"]);
  expect(place.read(SETTINGS)).toBe(OWN);
});

test("an edited policy stays, and so does a link to the settings", () => {
  const place = scratch({ "shared.json": OWN, ".claude/keep": "" });
  fs.symlinkSync("../shared.json", path.join(place.project, SETTINGS));
  place.rulesmith(["init"]);
  const policy = `${place.read(".rulesmith/policy.yaml")}disable: [data]\n`;
  place.write({ ".rulesmith/policy.yaml": policy });
  place.rulesmith(["init"]);
  expect(place.rulesmith(["uninstall"]).stdout).toContain("policy.yaml holds your own text");
  expect(fs.readdirSync(path.join(place.project, ".rulesmith"))).toEqual(["policy.yaml"]);
  expect(place.read(".rulesmith/policy.yaml")).toBe(policy);
  expect(snapshot(place.project)[SETTINGS]).toBe("-> ../shared.json");
  expect(place.read(SETTINGS)).toBe(OWN);
});

test("settings that init made, and that are now behind a link, lose the hooks and keep the link", () => {
  const place = scratch();
  place.rulesmith(["init"]);
  fs.renameSync(path.join(place.project, SETTINGS), path.join(place.project, "shared.json"));
  fs.symlinkSync("../shared.json", path.join(place.project, SETTINGS));
  place.rulesmith(["uninstall"]);
  expect([snapshot(place.project)[SETTINGS], place.read("shared.json")]).toEqual(["-> ../shared.json", "{}\n"]);
});

test("--user gives back the home folder", () => {
  const place = scratch();
  writeFiles(place.home, { [SETTINGS]: OWN });
  const env = { XDG_CACHE_HOME: path.join(place.root, "cache") };
  const before = snapshot(place.home);
  expect(place.rulesmith(["init", "--user", ...ALL], { env }).status).toBe(0);
  expect(place.rulesmith(["uninstall", "--user"], { env }).status).toBe(0);
  expect(snapshot(place.home)).toEqual(before);
});

// Each stops the run at its Nth file. A process that dies just before the file is put in place tidies nothing up.
const FAULTS = {
  "sudden death": (fs, left) => {
    const rename = fs.renameSync;
    const dead = () => {
      throw new Error("dead");
    };
    fs.renameSync = (...args) => {
      if (--left >= 0) return rename(...args);
      for (const name of Object.keys(fs)) if (name.endsWith("Sync")) fs[name] = dead;
      dead();
    };
  },
  "a full disk": (fs, left) => {
    const write = fs.writeSync;
    fs.writeSync = (fd, data, ...rest) => {
      if (--left >= 0) return write(fd, data, ...rest);
      write(fd, data.slice(0, 9));
      throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
    };
  },
};

const draftsIn = ({ project }) =>
  fs.readdirSync(project, { recursive: true }).filter((name) => name.includes(".rulesmith-draft-"));

const SLOW = { timeout: 400_000 };

test.each(Object.keys(FAULTS))("%s at any file of init loses nothing and blocks nobody", SLOW, (fault) => {
  const place = scratch({ [SETTINGS]: OWN });
  const before = snapshot(place.project);
  let at = 0;
  for (; ; at++) {
    const run = place.rulesmith(["init"], { patch: `(${FAULTS[fault]})(fs, ${at})` });
    if (run.status === 0) break;
    if (fault === "a full disk") expect(run.stderr).toContain("Free some space");
    expect(place.read(SETTINGS)).toBe(OWN);
    const settings = path.join(place.project, ".claude/settings.local.json");
    if (place.has(settings)) expect(callHook(place, "ls", { settings }).status).toBe(0);
    expect(draftsIn(place)).toHaveLength(fault === "a full disk" ? 0 : 1);
    if (at % 16 === 0) expect([place.rulesmith(["init"]).status, draftsIn(place)]).toEqual([0, []]);
    expect(place.rulesmith(["uninstall"]).status).toBe(0);
    expect(snapshot(place.project)).toEqual(before);
  }
  expect(at).toBeGreaterThan(10);
});

test.each(["init", "uninstall"])("after kill -9 of init, %s clears what it left", (command) => {
  const place = scratch({ [SETTINGS]: OWN });
  writeFiles(place.root, {
    "kill.cjs": `const fs = require("fs"), rename = fs.renameSync;
      fs.renameSync = (from, to) => (to.endsWith("hook.cjs") ? process.kill(process.pid, "SIGKILL") : rename(from, to));`,
  });
  const before = snapshot(place.project);
  expect(place.run("node", ["-r", path.join(place.root, "kill.cjs"), BIN, "init"]).signal).toBe("SIGKILL");
  expect(draftsIn(place)).toHaveLength(1);
  expect([place.spawn([command]).status, draftsIn(place)]).toEqual([0, []]);
  place.rulesmith(["uninstall"]);
  expect(snapshot(place.project)).toEqual(before);
});

test("a write that the system cuts short is not put in place", () => {
  const place = scratch();
  const run = place.run("/bin/sh", ["-c", "trap '' XFSZ; ulimit -f 100; exec node \"$0\" init", BIN]);
  expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining("Free some space") });
  expect(place.has(".rulesmith/runtime/cli.cjs")).toBe(false);
});

test.each([{}, { ".claude/logs/.gitignore": "mine.log\n", ".claude/logs/notes.txt": "Mine\n" }])(
  "the instruction log goes, and the user's own files beside it stay (%#)",
  (files) => {
    const place = scratch(files);
    const before = snapshot(place.project);
    place.rulesmith(["init"]);
    fireHook(place, "InstructionsLoaded", { file_path: `${place.project}/CLAUDE.md`, load_reason: "session_start" });
    expect(place.has(".claude/logs/instructions_loaded.log")).toBe(true);
    place.rulesmith(["uninstall"]);
    expect(snapshot(place.project)).toEqual(before);
  },
);
