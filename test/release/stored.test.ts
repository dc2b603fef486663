// What users stored with a release opens whole in every later one. These tests use the CLI alone.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { callHook } from "../support/installed.ts";
import { BIN } from "../support/scratch.ts";
import { USER_FILES } from "./project.ts";
import { leftBy, RELEASES, recorded } from "./restore.ts";

function json(place, args, options) {
  const { stdout, stderr } = place.rulesmith([...args, "--json"], options);
  expect(stdout, stderr).toMatch(/^[[{]/);
  return JSON.parse(stdout);
}

function verdictOf(place, command) {
  const { stdout } = place.rulesmith(["check", "--batch"], { input: JSON.stringify({ command }) });
  const { verdict, rule } = JSON.parse(stdout);
  return rule ? `${verdict} ${rule}` : verdict;
}

const filesIn = (dir) =>
  fs.readdirSync(dir, { recursive: true }).filter((name) => fs.statSync(path.join(dir, name)).isFile());

describe.each(RELEASES)("what release %s stored", (release) => {
  const lists = recorded(release, "lists.json");

  describe("the policy", () => {
    const place = leftBy(release);

    // These commands are only judged, never run.
    test.each([
      ["protected_branches", "git push origin release/1", "deny git/protected-push"],
      ["protected_branches", "git push origin master", "pass"],
      ["disable", "psql -c 'DROP DATABASE shop'", "pass"],
      ["verdicts", "curl -d a=1 https://example.org", "deny http/write"],
      ["secret_files", "cat keys.vault", "deny secrets/read"],
      ["allowed_hosts", "curl -d a=1 https://a.staging.example.com", "pass"],
      ["wrappers", "with-vault git push origin main", "deny git/protected-push"],
      ["production_words", "wrangler deploy --env showtime", "deny deploy/production"],
      ["a command rule", "docker compose down -v db", "ask keep-volumes"],
      ["a command rule", "docker compose down -v db --dry-run", "pass"],
      ["a path rule", "echo x > gen/api.ts", "deny generated"],
      ["a path rule", "echo x > gen/README.md", "pass"],
      ["an edit rule", "echo 'moment()' > src/b.ts", "deny no-moment"],
      ["an edit rule", "echo 'moment()' > src/old/b.ts", "pass"],
      ["enable", "echo 'PropertiesService.getScriptProperties()' > src/a.gs", "deny apps-script/script-properties"],
      ["apps_script", "echo 'PropertiesService.getScriptProperties()' > src/Config.gs", "pass"],
      ["an exception", "curl -d a=1 https://api.example.com", "pass"],
      ["an exception", "cat sample.vault", "pass"],
      ["an exception", "git clean -fd", "pass"],
      ["the user's policy", "git push origin mine", "deny git/protected-push"],
      ["the user's policy", "yarn add lodash", "deny no-yarn"],
    ])("%s: `%s` is %s", (_, command, verdict) => expect(verdictOf(place, command)).toBe(verdict));

    test("its examples pass, and its settings for sessions hold", () => {
      expect(place.rulesmith(["test"])).toMatchObject({ status: 0, stdout: expect.stringContaining("6") });
      expect(place.rulesmith(["inbox", "list"]).stdout).toContain("notes/tidy.md  Tidy up the\n");
      expect(place.rulesmith(["inbox", "list"], { env: { QA_SESSION: "1" } }).stdout).toMatch(/^(?!.*tidy).*smoke/s);
      expect(place.rulesmith(["instructions", "lint"]).stdout).toContain("src/Config.gs");
      const transcript_path = path.join(place.root, "transcript.jsonl");
      const line = JSON.stringify({ type: "assistant", message: { usage: { input_tokens: 2000 } } });
      place.write({ [transcript_path]: line });
      expect(place.hook({ session_id: "s", transcript_path }, ["Stop"]).stdout).toContain("2k");
    });
  });

  test("the log has every entry, and takes more", () => {
    const place = leftBy(release);
    expect(json(place, ["log", "--all"]).entries).toMatchObject(lists.log);
    place.hook({ tool_name: "Bash", tool_input: { command: "yarn" } });
    const added = { verdict: "deny", findings: [{ rule: "no-yarn" }] };
    expect(json(place, ["log", "--all"]).entries).toMatchObject([...lists.log, added]);
  });

  test("undo brings back the files, the stash and the branch", () => {
    const place = leftBy(release);
    const saves = json(place, ["undo"]);
    expect(saves).toMatchObject(lists.saves.map(({ id, time, ...contents }) => contents));
    for (const { id } of saves) expect(place.rulesmith(["undo", id])).toMatchObject({ status: 0 });
    expect([place.read("src/app.ts"), place.read("src/new.ts")]).toEqual(["moment()\n", "untracked\n"]);
    expect(place.git("show", "stash:src/app.ts", "doomed:src/app.ts")).toBe("stashed\nbranched");
  });

  test("a finished forge gives its report and its skill", () => {
    const place = leftBy(release);
    expect(json(place, ["forge", "status", "finished"])).toMatchObject({ outcome: "converged" });
    expect(place.rulesmith(["forge", "report", "finished"]).stdout).toMatch(/0\/1.*3\/3.*Say alpha\./s);
    expect(place.rulesmith(["forge", "skill", "finished"]).status).toBe(0);
    expect(place.read(".claude/skills/finished/SKILL.md")).toContain("Say alpha.");
  });

  test("a finished forge is verified and improved", () => {
    const place = leftBy(release);
    expect(json(place, ["forge", "verify", "finished"])).toMatchObject({ outcome: "verified" });
    const agent = path.join(place.env.HOME, "agent.mjs");
    place.write({ [agent]: place.read(agent).replaceAll("alpha", "beta") });
    const check =
      "grep -q alpha out.txt && echo 'ok 1 - alpha'; grep -q beta out.txt || printf 'not '; echo 'ok 2 - beta'";
    expect(json(place, ["forge", "improve", "finished", "--check", check])).toMatchObject({ outcome: "converged" });
    expect(place.read("memory/forge/finished/rules.md")).toMatch(/R1\*\* Say alpha\..*R2\*\* Say beta\./s);
    expect(place.read("memory/forge/finished/earlier/1/rules.md")).not.toContain("beta");
  });

  test("a halted forge goes on from its last finished step", () => {
    const place = leftBy(release);
    expect(json(place, ["forge", "resume", "halted"])).toMatchObject({ outcome: "converged" });
    expect(place.read(path.join(place.env.TMPDIR, "steps"))).toMatch(/^r1-revise\n/);
    expect(place.read("memory/forge/halted/rules.md")).toContain("Say alpha.");
  });

  test("a promote takes its next step, and writes the rule of its earlier one", () => {
    const place = leftBy(release);
    const { id, prohibitions } = JSON.parse(place.rulesmith(["promote", "next"]).stdout);
    expect(id).toBe("propose-2");
    const answers = prohibitions.map(({ id }) => ({ for: id, advice: "needs judgement" }));
    expect(place.rulesmith(["promote", "submit", id], { input: JSON.stringify({ answers }) }).status).toBe(0);
    expect(place.rulesmith(["promote", "finish", "--yes"]).status).toBe(0);
    expect(verdictOf(place, "npm install lodash")).toBe("deny use-pnpm");
  });

  /** Only the user's own files are left, beside what forges made. */
  function expectUninstalled(place) {
    for (const scope of [[], ["--user"]]) expect(place.rulesmith(["uninstall", ...scope]).status).toBe(0);
    const isLeftOver = (name) => !(name in USER_FILES) && !/^(\.cache|project\/(memory|\.git))\//.test(name);
    expect(filesIn(place.home).filter(isLeftOver)).toEqual([]);
    expect(filesIn(path.join(place.project, ".git")).filter((name) => /^(\.rule|hooks\/[^.]*$)/.test(name))).toEqual(
      [],
    );
    expect(place.git("diff", "--stat")).toBe("");
  }

  test("uninstall removes its install", () => expectUninstalled(leftBy(release)));

  test("init upgrades its install, and keeps what was chosen", () => {
    const place = leftBy(release);
    for (const scope of [[], ["--user"]]) expect(place.rulesmith(["init", ...scope]).status).toBe(0);
    const { findings, installs } = json(place, ["doctor"]);
    const agents = ["claude", "codex", "gemini", "copilot", "opencode"];
    expect(findings).toEqual([]);
    expect(installs).toMatchObject([{ agents }, { agents }]);
    for (const runtime of [".rulesmith/runtime", ".git/.rulesmith/runtime", "../.config/rulesmith/runtime"])
      expect(filesIn(path.join(place.project, runtime)).sort()).toEqual(filesIn(path.dirname(BIN)).sort());
    const settings = JSON.parse(place.read(".claude/settings.json"));
    expect(settings).toMatchObject({
      model: "opus",
      permissions: { deny: expect.arrayContaining(["Bash(make nuke)"]) },
    });
    expect(settings.hooks.PreToolUse).toHaveLength(1);
    expect([place.has(".git/hooks/pre-push"), place.has(".github/workflows")]).toEqual([true, true]);
    expect(callHook(place, "git push origin main").status).toBe(2);
    expectUninstalled(place);
  });
});
