import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "./support/scratch.ts";

const LOG = ".claude/logs/instructions_loaded.log";
const API = ".claude/rules/api.md";
const SETTINGS = ".claude/settings.json";
const rule = (paths) => `---\npaths: ${paths}\n---\nValidate input.\n`;
const wired = (entry = {}) => ({
  hooks: { InstructionsLoaded: [{ ...entry, hooks: [{ type: "command", command: "rulesmith hook" }] }] },
});
const project = (files) =>
  scratch({ [SETTINGS]: wired(), [API]: rule("src/api/**/*.ts"), "src/api/a.ts": "", "src/b.ts": "", ...files });
const load = (place, file, load_reason = "path_glob_match") =>
  place.hook({ file_path: path.join(place.project, file), load_reason }, ["InstructionsLoaded"]);

describe("lint", () => {
  const cover = (text) => ({ ".rulesmith/policy.yaml": `version: 1\ninstructions: { must_cover: { ${text} } }\n` });

  test.each([
    ["a sound project", {}, 0, "1 path-scoped rule and the hook: no errors"],
    ["a folder that is gone", { [API]: rule("[src/b.ts, old/api/*.ts]") }, 1, "base folder old/api/ is gone"],
    ["a glob with no match", { [API]: rule("src/**/*.py") }, 1, '"src/**/*.py" matches no file. Point'],
    ["one unused choice", { [API]: rule("src/*.{ts,tsx}") }, 0, "no errors"],
    ["one choice that is gone", { [API]: rule("{src,old}/**") }, 1, "base folder old/ is gone"],
    ["a folder that moved deeper", { [API]: rule("api/**") }, 0, "There is no api/"],
    ["a match only in an ignored folder", { [API]: rule("**/*.js"), ".gitignore": "/x", "x/a.js": "" }, 1, "no file"],
    ["ignored output", { [API]: rule("dist/**"), ".gitignore": "dist/\n" }, 0, "git ignores"],
    ["a spelling that never matches", { [API]: rule("./src/**") }, 1, 'Drop the "./"'],
    ["YAML that the client repairs", { [API]: rule("**/*.ts") }, 0, "no errors"],
    ["YAML that it cannot", { [API]: rule("\n  - **/*.ts") }, 1, "cannot read the frontmatter"],
    ["frontmatter after a blank line", { [API]: `\n${rule("src/**")}` }, 1, "line 1"],
    ["lines that end in a lone CR", { [API]: rule("src/**").replaceAll("\n", "\r") }, 1, "does not see"],
    ["another tool's key", { [API]: "---\nglobs: src/**\n---\nText\n" }, 0, "ignores `globs:`"],
    ["a rule with no text", { [API]: "---\npaths: src/**\n---\n" }, 1, "no text"],
    ["only exclusions", { [API]: rule('"!src/**"') }, 1, "never loads"],
    ["an exclusion with no effect", { [API]: rule('["src/**", "!src/b.ts"]') }, 0, "does not exclude src/b.ts"],
    ["a package's own rule", { "src/.claude/rules/x/y.md": rule("api/*.ts") }, 0, "2 path-scoped rules"],
    ["a package's rule with root paths", { "src/.claude/rules/y.md": rule("src/*.ts") }, 1, "matches no file"],
    ["files that are covered", cover("api.md: src/api/**"), 0, "no errors"],
    ["files that are not", cover(`${API}: src/**`), 1, "does not load for 1 file: src/b.ts"],
    ["a demand on no file", cover("api: old/**"), 1, "Fix instructions.must_cover"],
    ["a demand on no rule", cover("web.md: src/**"), 1, "no such rule"],
    [
      "an excluded rule",
      { ...cover("api: src/api/*"), [SETTINGS]: { ...wired(), claudeMdExcludes: ["**/api.md"] } },
      1,
      "claudeMdExcludes",
    ],
    ["no hook", { [SETTINGS]: {}, ".claude/settings.local.json": wired() }, 1, "not wired"],
    ["a hook for other loads", { [SETTINGS]: wired({ matcher: "session_start" }) }, 1, "not wired"],
    ["hooks that are off", { [SETTINGS]: { ...wired(), disableAllHooks: true } }, 1, "disableAllHooks"],
    ["broken settings", { [SETTINGS]: "{" }, 1, "not valid JSON"],
  ])("on %s", (_, files, status, words) => {
    expect(project(files).rulesmith(["instructions", "lint"])).toMatchObject({
      status,
      stdout: expect.stringContaining(words),
    });
  });

  test("judges by the disk, with git or without", () => {
    const place = project();
    const status = () => place.rulesmith(["instructions", "lint"]).status;
    fs.rmSync(path.join(place.project, "src/api"), { recursive: true });
    expect(status()).toBe(1);
    fs.rmSync(path.join(place.project, ".git"), { recursive: true });
    fs.symlinkSync("..", path.join(place.project, "src/loop"));
    expect(status()).toBe(1);
    place.write({ "src/api/new.ts": "" });
    expect(status()).toBe(0);
  });

  test("measures what loads at start-up, each import once", () => {
    const place = project({
      "CLAUDE.md": "<!-- a note -->\n@docs/a.md\n`@docs/c.md`\n",
      "docs/a.md": "@b.md @../CLAUDE.md\r\n",
      "docs/b.md": "\uFEFF日本語\n",
      "docs/c.md": "Not imported",
      ".claude/rules/all.md": "---\ntitle: All\n---\n@../../docs/b.md\n",
    });
    const { startup } = JSON.parse(place.rulesmith(["instructions", "lint", "--json"]).stdout);
    expect(startup).toEqual({
      characters: 61,
      lines: 5,
      files: [
        { path: "CLAUDE.md", characters: 23, lines: 2 },
        { path: "docs/a.md", characters: 19, lines: 1, importedBy: "CLAUDE.md" },
        { path: "docs/b.md", characters: 3, lines: 1, importedBy: "docs/a.md" },
        { path: ".claude/rules/all.md", characters: 16, lines: 1 },
      ],
    });
  });
});

describe("the log", () => {
  const loaded = (place, ...args) => place.rulesmith(["instructions", "loaded", ...args]);

  test("gets one line for each load, and stays out of git", () => {
    const place = project();
    expect(load(place, API)).toMatchObject({ status: 0, stdout: "" });
    expect(JSON.parse(place.read(LOG))).toEqual({
      version: 1,
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      file_path: path.join(place.project, API),
      load_reason: "path_glob_match",
    });
    expect(place.git("status", "--porcelain")).toBe("");
  });

  test("turns `loaded` from 2 to 1 to 0", () => {
    const place = project({ ".claude/rules/web.md": rule("src/b.ts"), ".claude/rules/all.md": "Always\n" });
    expect(loaded(place).status).toBe(2);
    load(place, API, "session_start");
    expect(loaded(place, API)).toMatchObject({ status: 1, stdout: expect.stringContaining("read src/api/a.ts") });
    load(place, API);
    fs.appendFileSync(path.join(place.project, LOG), "null\n{half\n");
    const names = [API, "api.md", "api", path.join(place.project, API), "web.md", "pi.md"];
    expect(names.map((name) => loaded(place, name).status)).toEqual([0, 0, 0, 0, 1, 1]);
    expect(loaded(place).status).toBe(1);
    load(place, ".claude/rules/web.md");
    expect(loaded(place).status).toBe(0);
  });

  test("is bounded, and still knows of a rule that loaded long ago", () => {
    const place = project();
    const log = path.join(place.project, LOG);
    load(place, API);
    for (let round = 0; round < 3; round++) {
      fs.appendFileSync(log, '{"file_path":"/CLAUDE.md","load_reason":"session_start"}\n'.repeat(5000));
      load(place, "CLAUDE.md", "session_start");
    }
    const names = fs.readdirSync(path.dirname(log));
    expect(names.map((name) => place.read(path.join(path.dirname(log), name))).join("").length).toBeLessThan(2000);
    expect([loaded(place).status, place.git("status", "--porcelain")]).toEqual([0, ""]);
  });

  test("is never written through a link", () => {
    const place = project({ ".claude/logs/.gitignore": "other" });
    fs.symlinkSync("../../README.md", path.join(place.project, LOG));
    expect(load(place, API)).toMatchObject({ status: 0, stdout: "" });
    expect(place.read("README.md")).toBe("# Project\n");
    expect(place.read(".claude/logs/.gitignore")).toBe("other\n/instructions_loaded.log*\n");
  });
});

test("lint counts all that loads at the start, and names a comment above the frontmatter or a glob outside the project", () => {
  const place = scratch({
    ".claude/AGENTS.md": "Be\0 brief.\n",
    "../.claude/rules/mine.md": "Mine.\n",
    ".claude/rules/a.md": '<!-- Why -->\n---\npaths: ["*.md"]\n---\nA.\n',
    ".claude/rules/b.md": '---\npaths: ["../shared/**"]\n---\nB.\n',
  });
  const { startup, problems } = JSON.parse(place.rulesmith(["instructions", "lint", "--json"]).stdout);
  expect(startup.files.map((file) => file.path)).toEqual([
    ".claude/AGENTS.md",
    ".claude/rules/a.md",
    "~/.claude/rules/mine.md",
  ]);
  expect(problems.map(({ message }) => message).join("\n")).toMatch(/must start on line 1.*\n.*outside the project/);
});
