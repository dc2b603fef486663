import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch.ts";

const SETTINGS = ".claude/settings.json";
const SKILL = ".claude/skills/forge/SKILL.md";
const RECORD = ".rulesmith/install.json";

test("what init writes passes the usual fixers, and init names what they must skip", () => {
  const own = { hooks: [{ type: "command", command: "./block-push.sh" }] };
  const place = scratch({
    [SETTINGS]: `{\n  "permissions": { "deny": ["Read(a)"] },\n  "hooks": { "Stop": [] }\n}\n`,
    ".claude/settings.local.json": { hooks: { PreToolUse: [own] } },
    ".gitignore": "settings.local.json\n",
    ".pre-commit-config.yaml": "repos:\n  - hooks:\n      - id: typos\n",
    ".rulesmith/policy.yaml": "extends: ../pack.yaml\n",
    "../pack.yaml": "disable:    data  \r\n\r\n",
  });
  const { stdout } = place.rulesmith(["init", "--github"]);
  expect(stdout).toContain('[files]\nextend-exclude = [".rulesmith/"]');
  expect(stdout).toContain("PreToolUse: ./block-push.sh");
  place.git("add", "-A");
  for (const file of place.git("diff", "--cached", "--name-only").split("\n")) {
    const text = place.read(file);
    const { size, mode } = fs.statSync(path.join(place.project, file));
    const facts = {
      small: size <= 500_000,
      tidy: /\S\n$/.test(text) && !/[ \t\r]$/m.test(text),
      script: Boolean(mode & 0o100),
    };
    expect(facts, file).toEqual({ small: true, tidy: true, script: text.startsWith("#!") });
  }
  const prettier = createRequire(import.meta.url).resolve("prettier/bin/prettier.cjs");
  expect(place.run(process.execPath, [prettier, "--list-different", "."])).toMatchObject({ status: 0, stdout: "" });
});

test("an upgrade names new rules and hooks, and updates a skill that was only formatted", () => {
  const place = scratch();
  place.rulesmith(["init"]);
  const [record, settings] = [RECORD, SETTINGS].map((file) => JSON.parse(place.read(file)));
  delete settings.hooks.Stop;
  place.write({
    [RECORD]: { ...record, rules: record.rules.filter((id) => id !== "git/clean") },
    [SETTINGS]: settings,
    [SKILL]: place.read(SKILL).replaceAll("\n- ", "\n\n* "),
  });
  const { stdout } = place.rulesmith(["init"]);
  expect(stdout).toMatch(/New rules.*\n {2}git\/clean: .*\n\nHooks for Claude Code:\n {2}Stop \(new\)/);
  expect(stdout).not.toContain("your own text");
  place.rulesmith(["init", "--no-skill"]);
  place.rulesmith(["init"]);
  expect(place.has(SKILL)).toBe(false);
});

test("uninstall --agent drops one client, and init leaves it out", () => {
  const place = scratch();
  place.rulesmith(["init", "--agent", "claude,codex"]);
  place.rulesmith(["uninstall", "--agent", "claude"]);
  expect(JSON.parse(place.rulesmith(["init", "--json"]).stdout)).toMatchObject({ agents: ["codex"], changes: [] });
  expect(place.has(".claude")).toBe(false);
});

test("in a monorepo, the workflow goes to the top, and uninstall finds it", () => {
  const place = scratch({ "apps/web/.rulesmith/policy.yaml": "" });
  const cwd = path.join(place.project, "apps/web");
  const workflow = ".github/workflows/ops-prompt-apps.web-notify.yml";
  place.rulesmith(["init", "--github"], { cwd });
  expect(place.read(workflow)).toContain('--label ops-prompt-apps.web\n        working-directory: "apps/web"');
  place.rulesmith(["uninstall"], { cwd });
  expect(place.has(workflow)).toBe(false);
});

test("init keeps the log from before it, and the session hook needs no payload", () => {
  const place = scratch({ "tasks/prompts/a.md": "# Fix the menu\n" });
  place.hook({ tool_name: "Bash", tool_input: { command: "git push origin main" } });
  place.rulesmith(["init"]);
  expect(place.rulesmith(["log"]).stdout).toContain("git/protected-push");
  expect(place.spawn(["hook", "SessionStart"], { input: "" }).stdout).toContain("Fix the menu");
});
