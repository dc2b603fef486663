import fs from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { writeSealedCache } from "../src/lib/cache.ts";
import { BIN, scratch, writeFiles } from "./support/scratch.ts";

const FILE = ".rulesmith/policy.yaml";
const POLICY = String.raw`version: 1
# Our rules
rules:
  - id: use-pnpm
    message: pnpm を使う
    command: { program: npm, subcommand: [install, i] }   # and no other
    examples: { stops: [npm i x], passes: [npm test] }

  - id: no-moment
    message: Use date-fns.
    edit: { files: "src/**/*.ts", pattern: 'moment\(' }
    examples: { stops: ["moment()"], passes: [{ write: src/a.ts, before: "moment(1)", after: "moment(2)" }] }
`;
const bash = (command) => ({ session_id: "s", tool_name: "Bash", tool_input: { command } });
const statusOf = (place, command, options) => place.hook(bash(command), [], options).status;

describe("the policy file", () => {
  test.each([
    [FILE, `\uFEFF${POLICY.replaceAll("\n", "\r\n")}`],
    [".rulesmith/policy.yml", POLICY],
  ])("reads the same as %s, from a subdirectory", (file, text) => {
    const place = scratch({ [file]: text, "web/a": "" });
    const { status, stderr } = place.hook(bash("npm i"), [], { cwd: path.join(place.project, "web") });
    expect([status, stderr.trim().split("\n").at(-1)]).toEqual([2, "pnpm を使う"]);
  });

  test("stops runs with its file, line and cause when it is broken, and lets reads through", () => {
    const place = scratch({ [FILE]: POLICY.replace("command:", "comand:") });
    expect(place.hook(bash("ls"))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/policy.yaml:6: .*`command`/),
    });
    expect(place.hook({ tool_name: "Read", tool_input: { file_path: FILE } }).status).toBe(0);
    expect(place.rulesmith(["test"]).status).toBe(2);
  });

  test.each([
    ["a twin", (file) => writeFiles("/", { [file]: "", [file.replace("yaml", "yml")]: "" })],
    ["a folder", (file) => fs.mkdirSync(file)],
    ["a broken link", (file) => fs.symlinkSync("gone", file)],
  ])("is not taken for absent when it is %s", (_, make) => {
    const place = scratch({ ".rulesmith/keep": "" });
    make(path.join(place.project, FILE));
    expect(place.hook(bash("ls"))).toMatchObject({ status: 2, stderr: expect.stringContaining("policy.yaml") });
  });

  test("is cached by its whole text, and never inside the project", () => {
    const place = scratch({ [FILE]: POLICY });
    const folder = path.join(place.home, ".cache/rulesmith");
    expect(statusOf(place, "npm i")).toBe(2);
    const name = fs.readdirSync(folder).find((each) => each.startsWith("policy-"));
    const forged = fs.readFileSync(path.join(folder, name), "utf8").replaceAll('"verdict":"deny"', '"verdict":"warn"');
    for (const each of [folder, path.join(place.project, "cache/rulesmith")]) {
      writeSealedCache(path.join(each, name), Buffer.from(forged));
    }
    expect(statusOf(place, "npm i")).toBe(0);
    expect(statusOf(place, "npm i", { env: { XDG_CACHE_HOME: path.join(place.project, "cache") } })).toBe(2);
    place.write({ [FILE]: POLICY.replace("Our", "The") });
    expect(statusOf(place, "npm i")).toBe(2);
  });

  test("of a person holds in a project that has none, or that tries to loosen it", () => {
    const place = scratch({ "../.config/rulesmith/policy.yaml": POLICY });
    expect(statusOf(place, "npm i")).toBe(2);
    expect(place.rulesmith(["allow", "use-pnpm", "--command", "npm i", "--reason", "x"]).stderr).toContain("--user");
    place.write({ [FILE]: `${POLICY}disable: [use-pnpm]\n` });
    expect(statusOf(place, "npm i")).toBe(2);
    place.rulesmith(["allow", "personal/use-pnpm", "--user", "--command", "npm i", "--reason", "x"]);
    expect([statusOf(place, "npm i"), statusOf(place, "npm i x")]).toEqual([0, 2]);
  });
});

test("`test` reports each example that fails", () => {
  const place = scratch({ [FILE]: POLICY, "draft.yaml": POLICY.replace("npm test", "sudo npm install") });
  expect(place.rulesmith(["test"])).toMatchObject({ status: 0, stdout: expect.stringContaining("4 passed, 0 failed") });
  expect(place.rulesmith(["test", "draft.yaml"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("should pass, but is stopped: sudo npm install"),
  });
  expect(place.rulesmith(["test", "gone.yaml"]).status).toBe(2);
});

describe("allow", () => {
  test("loses nothing when several run at once", async () => {
    const place = scratch({ [FILE]: POLICY });
    const hosts = ["a.test", "b.test", "c.test", "d.test"];
    const allow = (host) => [BIN, "allow", "http/write", "--host", host, "--reason", "x"];
    await Promise.all(
      hosts.map((host) =>
        execa(process.execPath, allow(host), { cwd: place.project, env: place.env, extendEnv: false }),
      ),
    );
    expect(
      place
        .read(FILE)
        .match(/\w\.test/g)
        .sort(),
    ).toEqual(hosts);
    expect(place.git("status", "--short")).toBe(`M ${FILE}`);
  });

  test("covers only its own part of a line, keeps the file, and adds nothing twice", () => {
    const place = scratch({ [FILE]: POLICY });
    const allow = () =>
      place.rulesmith(["allow", "use-pnpm", "--command", "cd web && sudo npm i 'a b'", "--reason", "#1: why"]);
    expect(allow().status).toBe(0);
    const once = place.read(FILE);
    expect(once.startsWith(POLICY)).toBe(true);
    expect(allow().stdout).toContain("already");
    expect(place.read(FILE)).toBe(once);
    const lines = ['npm  i "a b"', "npm i a b", "npm i 'a b' && npm i c", "npm i 'a b'; cat .env"];
    expect(lines.map((line) => statusOf(place, line))).toEqual([0, 2, 2, 2]);
  });

  test("with --user, names a project's file by its full path", () => {
    const place = scratch({ ".env": "" });
    place.rulesmith(["allow", "secrets/read", "--user", "--path", ".env", "--reason", "x"]);
    expect([statusOf(place, "cat .env"), statusOf(place, "cat ../other/.env")]).toEqual([0, 2]);
  });

  test("takes a path from where it is run, and a host", () => {
    const place = scratch({ "web/.env": "", ".env": "" });
    place.rulesmith(["allow", "secrets/read", "--path", ".env", "--reason", "x"], {
      cwd: path.join(place.project, "web"),
    });
    expect([statusOf(place, "cat web/.env"), statusOf(place, "cat web/.env .env")]).toEqual([0, 2]);
    place.rulesmith(["allow", "http/write", "--host", "https://a.example/v1", "--reason", "x"]);
    expect(place.hook(bash("curl -d x https://a.example")).stdout).toBe("");
    expect(place.hook(bash("curl -d x https://a.example https://b.example")).stdout).toContain('"ask"');
  });

  test("lapses", () => {
    const place = scratch({ [FILE]: POLICY });
    place.rulesmith(["allow", "use-pnpm", "--command", "npm i", "--reason", "x", "--expires", "7d"]);
    expect(statusOf(place, "npm i")).toBe(0);
    place.write({ [FILE]: place.read(FILE).replace(/expires: .*/, "expires: 2020-01-01") });
    expect(statusOf(place, "npm i")).toBe(2);
  });

  test("keeps the static layer in step", () => {
    const place = scratch();
    place.rulesmith(["init"]);
    expect(place.read(".claude/settings.json")).toContain("Bash(git push origin main)");
    place.rulesmith(["allow", "git/protected-push", "--command", "git push origin main", "--reason", "x"]);
    expect(place.read(".claude/settings.json")).not.toContain("Bash(git push origin main)");
    expect([statusOf(place, "git push origin main"), statusOf(place, "git push origin master")]).toEqual([0, 2]);
  });

  const place = scratch({ [FILE]: POLICY });
  test.each([
    [["use-npm", "--command", "npm i"], "Did you mean `use-pnpm`"],
    [["use-pnpm"], "exactly one of"],
    [["use-pnpm", "--path", "a"], "use --command"],
    [["use-pnpm", "--command", "ls"], "does not apply"],
    [["use-pnpm", "--command", "npm i a; npm i b"], "several"],
    [["use-pnpm", "--command", "npm i", "--expires", "soon"], "--expires takes"],
    [["use-pnpm", "--command", "npm i", "--expires", "2020-01-01"], "has passed"],
  ])("refuses %j", (args, message) => {
    expect(place.rulesmith(["allow", ...args, "--reason", "x"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
    expect(place.read(FILE)).toBe(POLICY);
  });
});

test("init switches on the apps-script pack, which sees a file outside the project", () => {
  const place = scratch({ ".clasp.json": {} });
  const use = "PropertiesService.getScriptProperties()";
  const edit = (file) =>
    place.hook({ tool_name: "Edit", tool_input: { file_path: file, old_string: "", new_string: use } }).status;
  const outside = path.join(place.root, "x.js");
  expect(edit(outside)).toBe(0);
  place.rulesmith(["init"]);
  expect([outside, "src/Env.gs", "a.md", "a.json"].map(edit)).toEqual([2, 0, 0, 0]);
});

describe("after a write", () => {
  const start = () => scratch({ [FILE]: POLICY, "src/a.ts": "moment(1);\n", "lib/b.ts": "moment(1);\n" });
  /** Plays a shell call that leaves `files`, and gives the hook's answer after it. */
  const played = (place, command, files) => {
    expect(statusOf(place, command)).toBe(0);
    place.write(files);
    return place.hook(bash(command), ["PostToolUse"]);
  };

  test("by the shell, only what that call added is blamed, and once", () => {
    const place = start();
    const command = "sed -i -f script src/a.ts";
    place.write({ "src/a.ts": "moment(1);\nmoment(2);\n" });
    expect(played(place, command, { "src/a.ts": "moment(1);\nmoment(3);\n" }).status).toBe(0);
    expect(played(place, command, { "src/a.ts": "moment(1);\nmoment(4);\nmoment(3);\n" })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("src/a.ts:2"),
    });
    expect(place.hook(bash(command), ["PostToolUse"]).status).toBe(0);
  });

  test("by a move, violations are blamed only if they come from where the rule does not look", () => {
    const place = start();
    expect(played(place, "mv src/a.ts src/c.ts", { "src/c.ts": "moment(1);\n" }).status).toBe(0);
    expect(played(place, "mv lib/b.ts src/", { "src/b.ts": "moment(1);\n" }).status).toBe(2);
  });

  test("the payload's original text is used, or else HEAD", () => {
    const place = start();
    place.write({ "src/a.ts": "moment(1);\nmoment(2);\n" });
    const tool_input = { file_path: "src/a.ts", old_string: "3", new_string: "2" };
    const after = (tool_response) =>
      place.hook({ tool_name: "Edit", tool_input, tool_response }, ["PostToolUse"]).status;
    expect([after({ originalFile: "moment(1);\nmoment(3);\n" }), after({})]).toEqual([0, 2]);
    expect(place.hook(bash("gen > src/a.ts"), ["PostToolUse"]).status).toBe(2);
    place.git("commit", "-qam", "More");
    expect(after({})).toBe(0);
  });

  test("a change of the policy that a person approved is not questioned again", () => {
    expect(
      played(start(), `sed -i s/a/b/ ${FILE} .claude/settings.json`, {
        ".claude/settings.json": { disableAllHooks: true },
      }).status,
    ).toBe(0);
  });
});
