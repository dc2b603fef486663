import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { callHook, cloneOf } from "./support/installed.ts";
import { scratch, writeFiles } from "./support/scratch.ts";

const POLICY = ".rulesmith/policy.yaml";
const rule = (program, more = "") =>
  `  - { id: no-${program}, message: No ${program}., command: { program: ${program} }${more} }\n`;
const PACK = `locked: [git/protected-push, http]\nrules:\n${rule("yarn", ", locked: true")}${rule("bun")}`;
const verdict = (place, command) => JSON.parse(place.rulesmith(["check", "--json", command]).stdout).verdict;

function extending(name, files = { "company/policy.yaml": PACK }) {
  const place = scratch({ [POLICY]: `extends: "${name}"\n` });
  writeFiles(place.home, files);
  const publish = () =>
    place.run("sh", ["-c", "git init -qb main; git add -A; git commit -qm Rules"], {
      cwd: path.join(place.home, "company"),
    });
  return { ...place, publish };
}

test.each([
  ["../company/policy.yaml", "company/policy.yaml"],
  ["git+../company#main:packs/web.yaml", "company/packs/web.yaml"],
  ["@acme/policy", "node_modules/@acme/policy/policy.yaml"],
])("a change of %s arrives with one command, and a clone needs no source", (name, file) => {
  const place = extending(name, { [file]: PACK });
  place.publish();
  expect(place.rulesmith(["init"]).stdout).toContain("new rules: no-yarn, no-bun");
  writeFiles(place.home, { [file]: PACK + rule("pip") });
  place.publish();
  expect(place.rulesmith(["init", "--update-packs"]).stdout).toMatch(/has changed\.\n {2}new rules: no-pip\n/);
  fs.rmSync(path.join(place.home, file.split("/")[0]), { recursive: true });
  expect(place.rulesmith(["init", "--update-packs"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(name),
  });
  const answer = callHook(place, "pip install x", { start: cloneOf(place) });
  expect(answer).toMatchObject({ status: 2, stderr: expect.stringContaining(`This rule comes from ${name}.`) });
});

test("a project loosens a pack's rules, but no locked one", () => {
  const loosen = `disable: [git, http]\nverdicts: { git: warn }\nprotected_branches: []\nallowed_hosts: ["*"]\n`;
  const place = extending("../company", {
    "company/policy.yaml": PACK,
    "mine.yaml": `${loosen}rules:\n${rule("yarn", ", verdict: warn")}`,
  });
  const head = "extends: [../mine.yaml, ../company]\n";
  place.write({ [POLICY]: head });
  place.rulesmith(["init"]);
  for (const text of [
    loosen,
    "disable: no-yarn\n",
    "verdicts: { no-yarn: warn }\n",
    "exceptions: [{ rule: no-yarn, command: yarn, reason: Ours. }]\n",
    `disable: no-yarn\nrules:\n${rule("yarn", ", verdict: warn")}`,
  ]) {
    place.write({ [POLICY]: head + text });
    const commands = ["yarn", "git push origin main", "curl -d a https://example.com"];
    expect(
      commands.map((command) => verdict(place, command)),
      text,
    ).toEqual(["deny", "deny", "ask"]);
  }
  place.write({ [POLICY]: `${head}disable: [no-bun, no-yarn]\n` });
  expect(verdict(place, "bun i")).toBe("pass");
  expect(place.rulesmith(["rules"]).stdout).toContain(
    "no-yarn is locked by ../company, so the settings in the project's policy that loosen it are ignored",
  );
  expect(place.rulesmith(["allow", "no-yarn", "--command", "yarn", "--reason", "Ours."]).stderr).toContain(
    "locked by ../company",
  );
});

test("a bad pack is named with its fix, and the old copy stays in force", () => {
  const place = extending("../company");
  expect(place.rulesmith(["check", "ls"]).stderr).toMatch(/`..\/company` has no copy.*rulesmith init/);
  place.rulesmith(["init"]);
  for (const [text, cause] of [
    ["extends: ./policy.yaml\n", /circular/],
    ["", /is empty/],
    ["version: 2\n", /company:1: .*upgrade rulesmith/],
    ["version: 1\nnovelty: 1\n", /company:2: .*\n.*newer rulesmith/],
    ["rules: [\n", /company:\d: /],
  ]) {
    writeFiles(place.home, { "company/policy.yaml": text });
    expect(place.rulesmith(["init", "--update-packs"])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(cause),
    });
  }
  const copy = `.rulesmith/packs/${fs.readdirSync(path.join(place.project, ".rulesmith/packs"))[0]}`;
  place.write({ [copy]: place.read(copy).replaceAll("\n", "\r\n") });
  expect([verdict(place, "yarn"), verdict(place, `rm ${copy}`)]).toEqual(["deny", "ask"]);
  place.write({ [copy]: place.read(copy).replace("program: yarn", "program: x") });
  expect(callHook(place, "yarn")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/altered.*--update-packs/),
  });
});

test("a plugin whose packs lie beside the policy that it was made from asks for that policy again", () => {
  const place = scratch();
  writeFiles(place.home, { "company.yaml": "extends: ./base.yaml\n", "base.yaml": PACK });
  expect(place.rulesmith(["plugin", "../guard", "--policy", "../company.yaml"]).status).toBe(0);
  expect(place.rulesmith(["plugin", "../guard"]).stderr).toMatch(/base\.yaml.*Nothing was changed.*--policy/s);
});

test("the plugin obeys a project's policy, guards its own files, and overwrites nothing else", () => {
  const place = scratch({ [POLICY]: "disable: [plugin/no-bun, plugin/no-yarn]\n" });
  writeFiles(place.home, { "company.yaml": PACK, "other/policy.yaml": "# Mine\n" });
  const build = (folder) => place.rulesmith(["plugin", folder, "--policy", "../company.yaml"]);
  expect(build("../other").stderr).toContain("is not part of a rulesmith plugin");
  expect(build("../guard").status).toBe(0);
  expect(build("../guard").stdout).toContain("is up to date");
  const root = path.join(place.home, "guard");
  const hook = (command) =>
    callHook(place, command, { settings: path.join(root, "hooks/hooks.json"), env: { CLAUDE_PLUGIN_ROOT: root } });
  expect([hook("yarn").status, hook("bun i").status]).toEqual([2, 0]);
  expect(hook("echo > ../guard/policy.yaml").stdout).toContain("self/guard-files");
  expect(verdict(place, "ls")).toBe("pass");
});
