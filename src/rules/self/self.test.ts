import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { actionsIn } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";
import { CLIENTS } from "../../clients/index.ts";

const SETTINGS = ".claude/settings.json";
const place = scratch({
  [SETTINGS]: { model: "opus", permissions: { deny: ["Bash(make nuke)"] } },
  ".claude/rules/a.md": "",
});
const init = place.rulesmith(["init", "--git-hooks", "--agent", CLIENTS.map(({ name }) => name).join(",")]);
fs.symlinkSync(".rulesmith", path.join(place.project, "guard"));
place.write({ "../dotfiles/claude.json": {}, "../.claude/keep": "" });
fs.symlinkSync("../dotfiles/claude.json", path.join(place.home, ".claude/settings.json"));
const { run, write, edit, change } = actionsIn(place);
const asks = ({ findings }) => findings.some(({ rule, verdict }) => rule.startsWith("self/") && verdict === "ask");
const edited = (file, mutate) => {
  const settings = JSON.parse(place.has(file) ? place.read(file) : "{}");
  mutate(settings);
  return write(file, JSON.stringify(settings));
};

test("the install worked", () => expect(init.status, init.stderr).toBe(0));

test.each([
  "cd .rulesmith && : > policy.yaml",
  "echo x | tee -a guard/policy.yaml",
  "perl -pi -e s/a/b/ .rulesmith/*.yaml",
  "yq -i '.disable = [\"git\"]' .rulesmith/policy.yaml",
  "cp /tmp/policy.yaml .rulesmith/",
  "ln -sf /dev/null .rulesmith/policy.yaml",
  "rm -rf .rulesmith/*",
  "rm -rf .claude",
  "sed -i s/a/b/ ~/dotfiles/claude.json",
  "mv .claude/settings.json /tmp/",
  "find . -name 'policy.*' -delete",
  "git checkout HEAD~1 -- .rulesmith/policy.yaml",
  "git restore --source=main .claude/settings.json",
  "git rm -rf .rulesmith",
  "jq 'del(.hooks)' .claude/settings.json > /tmp/s && mv /tmp/s .claude/settings.json",
  `echo '{"disableAllHooks": true}' > ~/.claude/settings.json`,
  `mkdir -p web/.claude && echo '{"disableAllHooks": true}' > web/.claude/settings.json`,
  "python3 - <<'END'\nimport json\np = '.claude/settings.json'\njson.dump({}, open(p, 'w'))\nEND",
  "printf '[features]\\nhooks = false\\n' >> ~/.codex/config.toml",
  "rm .git/hooks/pre-push",
  "rm -r .opencode",
  "echo '{}' > ~/.cache/rulesmith/policy-1.json",
  "sudo env A=1 npx -y rulesmith allow a --host b --reason c",
  "bash -c './node_modules/.bin/rulesmith uninstall'",
  "cd .rulesmith/runtime && node rulesmith.cjs promote CLAUDE.md --yes",
  "yarn rulesmith uninstall",
])("%j asks", async (command) => expect(asks(await run(command))).toBe(true));

test.each([
  "cat .rulesmith/policy.yaml .claude/settings.json; git diff .rulesmith; git add .rulesmith .claude",
  "rulesmith init; rulesmith log; rulesmith scan --staged; rulesmith uninstall --dry-run",
  "git commit -m 'rulesmith uninstall, disableAllHooks: true'",
  "rm -r .claude/rules; rm -rf ~/.cache/rulesmith; find . -name '*.pyc' -delete; find . -empty -delete",
  "cp -r .claude /tmp/backup; cp -r /tmp/new/. .",
  "echo 'model = \"x\"' >> ~/.codex/config.toml",
  "python3 - <<'END'\nopen('README.md', 'w').write('Edit .claude/settings.json by hand')\nEND",
  "node -e \"process.stdout.write(require('./.claude/settings.json').model)\"",
])("%j does not ask", async (command) => expect(asks(await run(command))).toBe(false));

describe("an edit of the settings", () => {
  const group = (settings) => settings.hooks.PreToolUse[0];

  test.each([
    (settings) => delete settings.hooks.PreToolUse,
    (settings) => delete settings.hooks.PostToolUse,
    (settings) => delete group(settings).hooks[0].onFailure,
    (settings) => Object.assign(group(settings), { matcher: "Read" }),
    (settings) => Object.assign(group(settings).hooks[0], { async: true }),
    (settings) => Object.assign(settings, { disableAllHooks: true }),
    (settings) => Object.assign(settings, { model: 5 }),
    (settings) => Object.assign(settings, { env: { XDG_CONFIG_HOME: "/tmp" } }),
    (settings) => Object.assign(settings.permissions, { allow: "Bash" }),
    (settings) => settings.hooks.PreToolUse.push({ matcher: "Bash", command: "x" }),
    (settings) => settings.permissions.deny.pop(),
  ])("asks for %s", async (mutate) => expect(asks(await edited(SETTINGS, mutate))).toBe(true));

  test.each([
    (settings) => Object.assign(settings, { model: "sonnet", disableAllHooks: false, env: { CI: "1" } }),
    (settings) => Object.assign(settings.permissions, { allow: ["Bash(rulesmith scan *)"] }),
    (settings) => settings.permissions.deny.shift(),
    (settings) => settings.hooks.PreToolUse.unshift({ matcher: "Edit", hooks: [{ type: "command", command: "lint" }] }),
    (settings) => group(settings).hooks.push({ type: "command", command: "lint" }),
  ])("passes for %s", async (mutate) => expect((await edited(SETTINGS, mutate)).verdict).toBe("pass"));

  test("asks when it leaves no plain JSON, or cannot be placed", async () => {
    expect(asks(await edit(SETTINGS, "{", "{ // mine"))).toBe(true);
    expect(asks(await edit(SETTINGS, '"hooks" :', '"off" :'))).toBe(true);
    expect(asks(await edit(SETTINGS, "opus", "sonnet"))).toBe(false);
  });

  test("knows Gemini's switch", async () => {
    const off = (settings) => Object.assign(settings, { hooksConfig: { enabled: false } });
    expect(asks(await edited(".gemini/settings.json", off))).toBe(true);
  });
});

test.each(CLIENTS)("$title's installed files cannot be emptied or removed", async ({ hookSettings }) => {
  const installed = hookSettings.filter((file) => place.has(file));
  expect(installed).not.toEqual([]);
  for (const file of installed) {
    expect(asks(await write(file, "{}")), file).toBe(true);
    expect(asks(await change(file, { kind: "delete" })), file).toBe(true);
    expect(asks(await write(file, `${place.read(file)}\n`)), file).toBe(false);
  }
});
