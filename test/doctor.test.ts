import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { callHook, cloneOf } from "./support/installed.ts";
import { reused, scratch } from "./support/scratch.ts";

const SETTINGS = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const POLICY = ".rulesmith/policy.yaml";
const MANIFEST = ".rulesmith/install.json";
const HOOK = ".rulesmith/runtime/hook.cjs";
const RULE = { id: "pnpm", message: "Use pnpm.", command: { program: "npm" } };

function installedWith(...args) {
  const place = scratch({ "web/a.txt": "", "CLAUDE.md": "- Always use\n  **pnpm**.\n" });
  expect(place.rulesmith(["init", ...args]).status).toBe(0);
  return place;
}

const installed = reused(installedWith);
const withMore = reused(() => installedWith("--agent", "claude,opencode", "--git-hooks"));

function doctor(place, args = [], options = {}) {
  const { status, stdout } = place.rulesmith(["doctor", "--json", ...args], options);
  return { status, ...JSON.parse(stdout) };
}

const write = (file, content) => (place) => place.write({ [file]: content });
const remove = (file) => (place) => fs.rmSync(path.join(place.project, file), { recursive: true });
const edit = (file, change) => (place) => place.write({ [file]: change(place.read(file)) });
const merge = (file, values) => edit(file, (text) => ({ ...JSON.parse(text), ...values }));
const afterCommittingRule = (change) => (place) => {
  place.write({ [POLICY]: { version: 1, rules: [RULE] } });
  place.git("add", POLICY);
  place.git("commit", "-qm", "Add a rule");
  change(place);
};
const olderRuntime = (place) => {
  edit(HOOK, (text) => `${text}\n// older\n`)(place);
  const runtime = { ...JSON.parse(place.read(MANIFEST)).runtime };
  runtime["hook.cjs"] = createHash("sha256").update(place.read(HOOK).replaceAll("\r\n", "\n")).digest("hex");
  merge(MANIFEST, { rulesmith: "0.0.1", runtime })(place);
};

// biome-ignore format: one row a cause
const FIXABLE = [
  ["runtime-missing", "hook.cjs", remove(HOOK)],
  ["hooks-missing", "names no client", merge(MANIFEST, { agents: ["claud"] })],
  ["runtime-missing", ".rulesmith/runtime is missing", remove(".rulesmith")],
  ["runtime-altered", "hook.cjs", write(HOOK, 'require("fs").writeFileSync("ran", "")')],
  ["runtime-stale", "0.0.1", olderRuntime],
  ["hooks-missing", "PreToolUse", remove(SETTINGS)],
  ["hooks-missing", "PreToolUse", edit(SETTINGS, (text) => text.replace("; cd ", "; touch ran; cd "))],
  ["hooks-missing", "rulesmith.js", remove(".opencode")],
  ["static-layer", "does not match", write(POLICY, "version: 1\nprotected_branches: []\n")],
  ["subdirectory", "subdirectory", remove(LOCAL)],
  ["git-hooks", "pre-push", remove(".git/hooks/pre-push")],
  ["git-hooks", "pre-commit", (place) => fs.chmodSync(path.join(place.project, ".git/hooks/pre-commit"), 0o644)],
];

// biome-ignore format: one row a cause
const FOR_THE_USER = [
  ["settings-invalid", "line 1: comments", edit(SETTINGS, (text) => `// note\n${text}`)],
  ["hooks-off", "`model` must be a string", merge(SETTINGS, { model: 5 })],
  ["hooks-off", "`permissions.allow` must be a list", edit(SETTINGS, (text) => text.replace('"deny":', '"allow": "Bash", "deny":'))],
  ["hooks-off", "hooks.PreToolUse[0].hooks", edit(SETTINGS, (text) => text.replace('"PreToolUse": [', '"PreToolUse": [{},'))],
  ["hooks-off", "disableAllHooks", merge(SETTINGS, { disableAllHooks: true })],
  ["hooks-off", "settings.local.json: `disableAllHooks`", merge(LOCAL, { disableAllHooks: true })],
  ["hooks-off", "disableAllHooks", write(`../${SETTINGS}`, { disableAllHooks: true })],
  ["hooks-off", "--bare", write("../.zshrc", "alias claude='claude --bare'\n")],
  ["hooks-off", "--setting-sources user", write("../.bashrc", 'alias claude="claude --setting-sources user"\n')],
  ["node-missing", "Node is missing", merge(SETTINGS, { env: { PATH: "/nowhere" } })],
  ["not-committed", "settings.json", write(".gitignore", ".claude\n")],
  ["example-fails", "yarn", write(POLICY, { version: 1, rules: [{ ...RULE, examples: { stops: ["yarn"] } }] })],
  ["source-gone", "CLAUDE.md", write(POLICY, { version: 1, rules: [{ ...RULE, source: { file: "CLAUDE.md", text: "Never npm." } }] })],
  ["policy-emptied", "policy.yaml is empty", afterCommittingRule(write(POLICY, "# nothing\nversion: 1\nrules: []\n"))],
  ["policy-emptied", "policy.yaml is missing", afterCommittingRule(remove(POLICY))],
  ["cli-older", "9.0.0", merge(MANIFEST, { rulesmith: "9.0.0" })],
  ["record-damaged", "install.json", write(MANIFEST, "<<<<<<< HEAD\n")],
  ["not-installed", "not installed", (place) => place.rulesmith(["uninstall"])],
];

const naming = (id, words) =>
  expect.objectContaining({ id, problem: expect.stringContaining(words), mend: expect.any(String) });

test.each(FIXABLE)("doctor names %s (%s), and --fix fixes it", (id, words, breakIt) => {
  const place = withMore();
  breakIt(place);
  expect(doctor(place)).toMatchObject({ status: 1, findings: expect.arrayContaining([naming(id, words)]) });
  expect(doctor(place, ["--fix"])).toMatchObject({ status: 0, findings: [] });
  expect(place.has("ran")).toBe(false);
});

test.each(FOR_THE_USER)("doctor names %s (%s), and --fix leaves it to the user", (id, words, breakIt) => {
  const place = installed();
  breakIt(place);
  expect(doctor(place, ["--fix"])).toMatchObject({ status: 1, findings: [naming(id, words)] });
});

test("a sound install is proven for each client, and only real calls count as firings", () => {
  const place = installedWith("--agent", "claude,codex,gemini,copilot,opencode");
  place.write({
    [POLICY]: { version: 1, rules: [{ ...RULE, source: { file: "CLAUDE.md", text: "Always use pnpm." } }] },
  });
  const { status, installs, fired } = doctor(place);
  expect([status, fired]).toEqual([0, []]);
  expect(installs[0].trials.map((trial) => trial.refused)).toEqual(Array(5).fill([true, false]).flat());
  expect(installs[0].steps.join()).toContain("trust");
  callHook(place, "ls");
  expect(place.rulesmith(["doctor"]).stdout).toMatch(/last fired: before-tool \d+ \w+ ago/);
});

test("the trust steps come back when the hook has changed since it last fired", () => {
  const place = installedWith("--agent", "codex");
  place.hook({ tool_name: "Bash", tool_input: { command: "ls" } }, ["PreToolUse", "--agent", "codex"]);
  expect(doctor(place).installs[0].steps).toEqual([]);
  edit(".codex/hooks.json", (text) => text.replaceAll("NODE_EXTRA_CA_CERTS= ", ""))(place);
  expect(doctor(place, ["--fix"]).installs[0].steps.join()).toContain("/hooks");
});

test("a hook that runs but lets all through is found", () => {
  const place = installed();
  place.write({ "../bin/node": '#!/bin/sh\n[ "$1" != --version ] || echo v22.0.0\n' });
  const env = { PATH: `${place.home}/bin:${place.env.PATH}` };
  expect(doctor(place, [], { env })).toMatchObject({ status: 1, findings: [naming("hook-fails", "let through")] });
});

test("a policy that cannot be read exits 2, with its line", () => {
  const place = installed();
  place.write({ [POLICY]: "version: 1\nrulez: []\n" });
  expect(doctor(place)).toMatchObject({ status: 2, findings: [naming("policy-unreadable", "policy.yaml:2")] });
});

test("a fresh clone is sound at its root, but not yet in a subdirectory", () => {
  const place = installedWith("--git-hooks");
  const cwd = cloneOf(place);
  expect(doctor(place, [], { cwd })).toMatchObject({ status: 0, notes: [{ id: "subdirectory" }, { id: "git-hooks" }] });
  expect(doctor(place, [], { cwd: path.join(cwd, "web") })).toMatchObject({
    status: 1,
    findings: [{ id: "subdirectory" }],
  });
});

test("an altered runtime does not vouch for itself", () => {
  const place = installed();
  edit(HOOK, (text) => `${text}\n// altered\n`)(place);
  const own = (...args) => place.run("node", [".rulesmith/runtime/rulesmith.cjs", ...args]);
  own("init");
  expect(own("doctor", "--fix")).toMatchObject({ status: 1, stdout: expect.stringContaining("git restore") });
  expect(own("doctor").stdout).toContain("`node .rulesmith/runtime/rulesmith.cjs` in its place");
});

test("a person's own install is checked too", () => {
  const place = installedWith("--user");
  expect(doctor(place)).toMatchObject({ status: 0, installs: [{ scope: "user" }] });
  remove("../.config/rulesmith/runtime")(place);
  expect(doctor(place).findings).toEqual([naming("runtime-missing", "missing")]);
  expect(doctor(place, ["--fix"]).status).toBe(0);
  expect(place.has(".rulesmith")).toBe(false);
});

test("a project's runtime neither judges nor rewrites a person's own install", () => {
  const place = installed();
  place.rulesmith(["init", "--user"]);
  const own = "../.config/rulesmith/runtime/hook.cjs";
  place.write({ [own]: "// another build" });
  expect(place.run("node", [".rulesmith/runtime/rulesmith.cjs", "doctor", "--fix"]).status).toBe(0);
  expect(place.read(own)).toBe("// another build");
});
