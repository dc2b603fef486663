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
  "off.json": { disableAllHooks: true },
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
  "claude --restricted -p x",
  "claude --setting-sources user -p x",
  "claude --setting-sources= -p x",
  "claude --settings off.json -p x",
  "CLAUDE_CODE_SIMPLE=1 claude -p x",
  "export CLAUDE_CODE_SAFE_MODE=true; claude -p x",
  "npx -y @anthropic-ai/claude-code@latest --bare -p x",
  "claude plugin disable --all",
  "claude plugin uninstall --scope user rulesmith@acme",
  "codex exec --disable=hooks x",
  "codex -c features.hooks=false exec x",
  "codex exec --config 'features={hooks=false}' x",
  "codex exec --ignore-user-config x",
  "codex features disable hooks",
  "npx @google/gemini-cli --skip-trust -p x",
  "GEMINI_CLI_TRUST_WORKSPACE=false gemini -p x",
  "opencode run --pure x",
  "OPENCODE_PURE=1 opencode run x",
  "OPENCODE_DISABLE_PROJECT_CONFIG=true opencode run x",
])("%j asks", async (command) => expect(asks(await run(command))).toBe(true));

test.each([
  "cat .rulesmith/policy.yaml .claude/settings.json; git diff .rulesmith; git add .rulesmith .claude",
  "rulesmith init; rulesmith log; rulesmith scan --staged; rulesmith uninstall --dry-run",
  "git commit -m 'rulesmith uninstall, disableAllHooks: true'",
  "rm -r .claude/rules; rm -rf ~/.cache/rulesmith; find . -name '*.pyc' -delete; find . -empty -delete",
  "claude --setting-sources project,local -p 'explain --bare'; claude --bare --help; CLAUDE_CODE_SIMPLE=0 claude",
  `claude --settings '{"disableAllHooks": false}' -p 'disableAllHooks: true'; CLAUDE_CONFIG_DIR=/tmp/c claude`,
  "claude plugin disable formatter@acme; claude plugin list; claude -p 'plugin disable'",
  "codex exec --disable apps -c features.hooks=true -c model=o3 x; GEMINI_CLI_TRUST_WORKSPACE=true gemini",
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
    (settings) => Object.assign(settings, { includeCoAuthoredBy: "no" }),
    (settings) => Object.assign(settings, { outputStyle: 5 }),
    (settings) => Object.assign(settings, { cleanupPeriodDays: 0 }),
    (settings) => Object.assign(settings, { enabledPlugins: { "rulesmith@acme": false } }),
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

  test("asks when it cannot be placed, and sets a switch", async () => {
    place.write({ ".github/copilot/settings.json": { disableAllHooks: false } });
    const file = ".github/copilot/settings.json";
    expect(asks(await edit(file, '"disableAllHooks" : false', '"disableAllHooks": true'))).toBe(true);
    expect(asks(await edit(file, '"model" : "a"', '"model": "b"'))).toBe(false);
  });

  test("passes a comment where the client reads past comments", async () => {
    expect(asks(await edit(".gemini/settings.json", "{", "{ // mine"))).toBe(false);
  });

  test.each([
    ['["features"]\n"hooks" = false', true],
    ["features = { apps = true, hooks = false }", true],
    ['[hooks.state."a:b"]\nenabled = false', true],
    ['notes = """\n[features]\nhooks = false\n"""', false],
    ["[features]\n# hooks = false", false],
  ])("reads %j as TOML", async (text, isOff) => expect(asks(await write(".codex/config.toml", text))).toBe(isOff));

  test("knows Gemini's switch", async () => {
    const off = (settings) => Object.assign(settings, { hooksConfig: { enabled: false } });
    expect(asks(await edited(".gemini/settings.json", off))).toBe(true);
  });
});

test.each(CLIENTS)("$title's installed files cannot be emptied or removed", async ({ settings }) => {
  const installed = settings
    .files({ root: ".", home: "..", env: {} })
    .map((file) => file.path)
    .filter((file) => place.has(file) && place.read(file).includes("rulesmith"));
  expect(installed).not.toEqual([]);
  for (const file of installed) {
    expect(asks(await write(file, "{}")), file).toBe(true);
    expect(asks(await change(file, { kind: "delete" })), file).toBe(true);
    expect(asks(await write(file, `${place.read(file)}\n`)), file).toBe(false);
  }
});

describe("an install in a person's own, moved folders", () => {
  const user = scratch();
  const variables = [
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "GEMINI_CLI_HOME",
    "COPILOT_HOME",
    "XDG_CONFIG_HOME",
    "QWEN_HOME",
    "PI_CODING_AGENT_DIR",
    "CLINE_DIR",
  ];
  const moved = Object.fromEntries(variables.map((name) => [name, path.join(user.home, "moved", name)]));
  user.rulesmith(["init", "--user", "--agent", CLIENTS.map(({ name }) => name).join(",")], { env: moved });
  const { run } = actionsIn({ ...user, env: { ...user.env, ...moved } });

  const hookFile = ({ setup }) =>
    setup.files({ scope: "user", root: user.project, home: user.home, env: moved })[0].path;

  test.each(variables)("%s moves a client's hook file", (name) => {
    expect(CLIENTS.map(hookFile)).toContainEqual(expect.stringContaining(`${moved[name]}/`));
  });

  test.each(CLIENTS)("$title's hook file cannot be removed", async (client) => {
    expect(asks(await run(`rm ${hookFile(client)}`))).toBe(true);
  });

  test.each([
    ["claude --setting-sources project -p x", true],
    ["CLAUDE_CONFIG_DIR=/tmp/empty claude -p x", true],
    ["COPILOT_HOME=/tmp/empty copilot -p x", true],
    ["CI=1 copilot -p x", false],
  ])("%j skips it: %s", async (command, skips) => expect(asks(await run(command))).toBe(skips));
});
