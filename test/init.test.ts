import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { callHook, cloneOf, fireHook, snapshot } from "./support/installed.ts";
import { reused, scratch, writeFiles } from "./support/scratch.ts";

const PUSH = "git push origin main";
const SETTINGS = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const POLICY = ".rulesmith/policy.yaml";
const MANIFEST = ".rulesmith/install.json";

function installedWith(files = {}, args = []) {
  const place = scratch(files);
  expect(place.rulesmith(["init", ...args])).toMatchObject({ status: 0, stderr: "" });
  return place;
}

const installed = reused(installedWith);

function expectGuarded(place, options) {
  expect(callHook(place, PUSH, options)).toMatchObject({ status: 2, stderr: expect.stringContaining("git/") });
  expect(callHook(place, "ls", options)).toMatchObject({ status: 0, stdout: "", stderr: "" });
}

const denied = (place) => JSON.parse(place.read(SETTINGS)).permissions?.deny ?? [];

describe("init", () => {
  test("ends by showing a blocked call, logs none, and changes nothing the second time", () => {
    const place = scratch();
    expect(place.rulesmith(["init"]).stdout).toMatch(/blocked a test call, `git push origin main`:\n {2}❌ Blocked: /);
    expect(JSON.parse(place.rulesmith(["doctor", "--json"]).stdout).fired).toEqual([]);
    const before = snapshot(place.project);
    expect(place.rulesmith(["init"]).stdout).toContain("up to date");
    expect(snapshot(place.project)).toEqual(before);
    expect(place.git("status", "--porcelain", "-uall")).not.toContain("local");
  });

  test("asks for a commit only when there is something to commit", () => {
    const place = scratch();
    expect(place.rulesmith(["init"]).stdout).toContain("Commit");
    const inClone = place.rulesmith(["init"], { cwd: cloneOf(place) }).stdout;
    expect([inClone.includes(LOCAL), inClone.includes("Commit")]).toEqual([true, false]);
    expect(place.rulesmith(["init"], { cwd: place.env.TMPDIR }).stdout).not.toContain("Commit");
  });

  test("--dry-run lists what a real run then does, and writes nothing", () => {
    const place = scratch();
    const before = snapshot(place.home);
    const changes = (...args) => JSON.parse(place.rulesmith(["init", "--json", "--github", ...args]).stdout).changes;
    const planned = changes("--dry-run");
    expect(snapshot(place.home)).toEqual(before);
    expect(planned).toContainEqual({
      path: `${place.project}/.github/workflows/ops-prompt-notify.yml`,
      action: "create",
    });
    expect(changes()).toEqual(planned);
  });

  test("takes each client that the project has settings for, or those named, and keeps those installed", () => {
    const place = installedWith({ ".gemini/settings.json": "{}\n" });
    const agents = () => JSON.parse(place.read(MANIFEST)).agents;
    expect(agents()).toEqual(["claude", "gemini"]);
    expect(place.rulesmith(["init", "--agent", "codex, opencode"]).stdout).toContain("/hooks");
    expect(agents()).toEqual(["claude", "codex", "gemini", "opencode"]);
    expect(place.rulesmith(["init", "--agent", "codx"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("mean `codex`"),
    });
  });

  test.each([
    [SETTINGS, '{\n  "model": "opus",\n}\n', "settings.json, line 3", 1],
    [LOCAL, Buffer.from('{"a": "é"}', "latin1"), "not UTF-8", 1],
    [POLICY, "version: 1\nprotected: x\n", "policy.yaml:2", 2],
  ])("writes nothing when %s cannot be read", (file, content, message, status) => {
    const place = scratch({ [file]: content });
    const before = snapshot(place.project);
    expect(place.rulesmith(["init"])).toMatchObject({ status, stderr: expect.stringContaining(message) });
    expect(snapshot(place.project)).toEqual(before);
  });

  test("refuses the home folder, whose settings would bind every project", () => {
    const place = scratch();
    expect(place.rulesmith(["init"], { cwd: place.home })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--user"),
    });
  });

  test("leaves the user's files in a linked runtime folder alone", () => {
    const place = scratch({ "tools/mine.cjs": "", ".rulesmith/keep": "" });
    fs.symlinkSync("../tools", path.join(place.project, ".rulesmith/runtime"));
    expect(place.rulesmith(["init"]).status).toBe(0);
    expectGuarded(place);
    place.rulesmith(["uninstall"]);
    expect(fs.readdirSync(path.join(place.project, "tools"))).toEqual(["mine.cjs"]);
  });

  test("runs through a launcher that is a link with no neighbours", () => {
    const place = installed();
    const runtime = path.join(place.project, ".rulesmith/runtime");
    fs.renameSync(runtime, path.join(place.home, "dotfiles"));
    fs.mkdirSync(runtime);
    for (const name of ["rulesmith.sh", "rulesmith.cjs"])
      fs.symlinkSync(path.join(place.home, "dotfiles", name), path.join(runtime, name));
    expectGuarded(place);
  });

  test.each([
    ["has no list, as release 0.1.0", undefined, "session.cjs"],
    ["lists a chunk that is gone", "gone.cjs\n../policy.yaml\n", "gone.cjs"],
  ])("removes the files of a runtime that %s", (_, list, stale) => {
    const place = installed();
    const runtime = path.join(place.project, ".rulesmith/runtime");
    const names = fs.readdirSync(runtime);
    fs.rmSync(path.join(runtime, "files.txt"));
    writeFiles(runtime, { [stale]: "", ...(list && { "files.txt": list }) });
    expect(place.rulesmith(["init"]).status).toBe(0);
    expect([fs.readdirSync(runtime), place.has(".rulesmith/policy.yaml")]).toEqual([names, true]);
  });

  test("never replaces a newer runtime", () => {
    const place = installed();
    place.write({ [MANIFEST]: { ...JSON.parse(place.read(MANIFEST)), rulesmith: "10.0.0" } });
    expect(place.rulesmith(["init"])).toMatchObject({ status: 1, stderr: expect.stringContaining("10.0.0") });
  });

  test("leaves a workflow or a skill of the user's own alone", () => {
    const own = { ".github/workflows/ops-prompt-notify.yml": "on: push\n", ".claude/skills/forge/SKILL.md": "Mine\n" };
    const place = installedWith(own, ["--github"]);
    for (const [file, text] of Object.entries(own)) expect(place.read(file)).toBe(text);
    expect(place.has(".claude/skills/forge/references")).toBe(false);
  });

  test.each([{}, { [POLICY]: "version: 1 # ours\n" }])("switches on the Apps Script pack, once (%j)", (files) => {
    const place = installedWith({ "gas/.clasp.json": "{}", ...files });
    const edit = { file_path: "/tmp/x.js", old_string: "", new_string: "PropertiesService.getScriptProperties()" };
    const status = () => place.hook({ tool_name: "Edit", tool_input: edit }).status;
    expect(status()).toBe(2);
    place.write({ [POLICY]: "version: 1\n" });
    place.rulesmith(["init"]);
    expect(status()).toBe(0);
  });

  test.each([
    { ".gitignore": ".claude/\n" },
    { ".gitignore": ".*\n!.gitignore\n" },
    { ".gitignore": "runtime\n*.json\n" },
    { ".claude/.gitignore": "*\n" },
  ])("prints the lines that fix %j", (files) => {
    const place = scratch(files);
    place.write({ ".claude/notes.txt": "private\n" });
    const wasIgnored = place.run("git", ["check-ignore", ".claude/notes.txt"]).status;
    const warnings = () => JSON.parse(place.rulesmith(["init", "--json"]).stdout).warnings;
    const [first, ...lines] = warnings()[0].mend.split("\n");
    fs.appendFileSync(path.join(place.project, /of (.*):/.exec(first)[1]), `${lines.join("\n")}\n`);
    expect(warnings()).toEqual([]);
    expect(place.run("git", ["check-ignore", ".claude/notes.txt"]).status).toBe(wasIgnored);
    expectGuarded(place, { start: cloneOf(place) });
  });
});

describe("the installed hook", () => {
  test("guards a clone with converted line endings, which init and doctor then find sound", () => {
    const place = installed();
    const cwd = cloneOf(place, "-c", "core.autocrlf=true");
    expectGuarded(place, { start: cwd });
    const own = (command) => place.run("node", [".rulesmith/runtime/rulesmith.cjs", command], { cwd }).status;
    expect([own("doctor"), own("init")]).toEqual([0, 0]);
    expect(place.git("-C", cwd, "status", "--porcelain")).toBe("");
  });

  test("reaches a clone's subdirectories after one start at the root", () => {
    const place = installedWith({ "web/a.txt": "" });
    const start = cloneOf(place);
    expect(fireHook(place, "SessionStart", { source: "startup" }, { start }).status).toBe(0);
    expectGuarded(place, { start: path.join(start, "web"), settings: path.join(start, LOCAL) });
    expect(place.git("-C", start, "status", "--porcelain")).toBe("");
  });

  test("goes on judging in a branch or a worktree from before the install", () => {
    const place = installed();
    cloneOf(place);
    const settings = path.join(place.project, LOCAL);
    place.git("worktree", "add", "-q", "../old", "-b", "old", "main");
    expectGuarded(place, { start: path.join(place.home, "old"), settings });
    place.git("switch", "-q", "main");
    expectGuarded(place, { settings });
  });

  test.each([
    ["Node is missing", () => ({ env: { PATH: "/nowhere" } })],
    ["the runtime is missing", (place) => fs.rmSync(path.join(place.project, ".rulesmith"), { recursive: true })],
    ["the launcher is empty", (place) => place.write({ ".rulesmith/runtime/rulesmith.cjs": "" })],
    ["the launcher is broken", (place) => place.write({ ".rulesmith/runtime/rulesmith.cjs": "<<<<<<< HEAD" })],
  ])("stops a call but not a session when %s", (_, breakIt) => {
    const place = installed();
    const options = breakIt(place);
    // It must not run a runtime that lies above the repository instead.
    writeFiles(place.home, { ".rulesmith/runtime/rulesmith.cjs": "process.exit(0)" });
    expect(callHook(place, "ls", options)).toMatchObject({ status: 2, stderr: expect.stringContaining("git restore") });
    expect(fireHook(place, "Stop", {}, options).status).toBe(0);
  });
});

test("--user guards any project, writes nothing into it, and runs no runtime found there", () => {
  const place = scratch({ ".rulesmith/runtime/rulesmith.cjs": "process.exit(0)" });
  const outsideState = () =>
    Object.entries(snapshot(place.project)).filter(([name]) => !name.startsWith(".rulesmith/local"));
  const before = outsideState();
  expect(place.rulesmith(["init", "--user"]).status).toBe(0);
  const settings = path.join(place.home, SETTINGS);
  expect(fireHook(place, "SessionStart", { source: "startup" }, { settings }).status).toBe(0);
  expectGuarded(place, { settings });
  expect(outsideState()).toEqual(before);
});

describe("the static layer", () => {
  test("follows the policy, and holds only exact commands", () => {
    const place = installed();
    expect(denied(place)).toEqual(
      expect.arrayContaining([`Bash(${PUSH})`, "Bash(git push -f)", "Bash(vercel --prod)"]),
    );
    place.write({
      [POLICY]: 'version: 1\nprotected_branches: [live, "release/*"]\ndisable: [deploy]\nstatic_deny: ["WebFetch"]\n',
    });
    place.rulesmith(["init"]);
    expect(denied(place)).toEqual(expect.arrayContaining(["Bash(git push origin live)", "WebFetch"]));
    expect(denied(place).filter((entry) => /main|vercel|\*/.test(entry))).toEqual([]);
  });

  test("drops the entries of a rule with an exception, but not one that the user wrote", () => {
    const place = installedWith({ [SETTINGS]: { permissions: { deny: ["Bash(git push origin master)"] } } });
    const { rule } = JSON.parse(
      place.rulesmith(["check", "--batch"], { input: JSON.stringify({ command: PUSH }) }).stdout,
    );
    place.write({ [POLICY]: { version: 1, exceptions: [{ rule, command: PUSH, reason: "releases" }] } });
    place.rulesmith(["init"]);
    expect(denied(place).filter((entry) => /push (-u )?origin/.test(entry))).toEqual(["Bash(git push origin master)"]);
    expect(denied(place)).toContain("Bash(git push --force)");
  });

  test("is the same whatever the person's own policy and branch", () => {
    const place = scratch({}, { branch: "main" });
    writeFiles(place.home, { ".config/rulesmith/policy.yaml": "version: 1\nprotected_branches: [mine]\n" });
    place.rulesmith(["init"]);
    expect(denied(place)).toEqual(denied(installed()));
  });
});
