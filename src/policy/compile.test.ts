import { describe, expect, test } from "vitest";
import { compileDraftRule, compilePolicy } from "./compile.lazy.ts";
import { policyJsonSchema, starterPolicy } from "./starter.ts";

const builtIns = [
  { id: "git/reset-hard" },
  { id: "git/protected-push", tightenedBy: "protectedBranches" },
  { id: "data/wipe" },
  { id: "http/write", loosenedBy: "allowedHosts" },
  { id: "apps-script/script-id", optIn: true },
];
const sources = [
  { trust: "person", files: ["mine.yaml"], copies: "mine" },
  { trust: "project", files: ["p.yaml"], copies: "packs" },
];
const load = (project, personal) =>
  compilePolicy({
    sources,
    read: (file) => (file === "p.yaml" ? project : personal),
    builtIns,
    home: "/home/a (b)",
    root: "/srv/app",
  });
const compile = (project, personal) => load(project, personal).policy;
const rule = (body) => `rules:\n  - id: r\n    message: No.\n    ${body}\n`;
const NPM = rule("command: { program: npm }");

test.each(["", "# nothing\n", "version: 1\nrules:\n#  - id: x\n", starterPolicy()])("%j is the defaults", (text) => {
  expect(compile(text)).toEqual(compile(undefined));
  expect(compile(text)).toMatchObject({
    disabled: ["apps-script/script-id"],
    protectedBranches: [{ text: "main" }, { text: "master" }],
    protectsDefaultBranch: true,
  });
});

test("the starter's comments are a valid policy", () => {
  const policy = compile(starterPolicy({ appsScript: true }).replace(/^# (?=\w+:| )/gm, ""));
  expect(policy).toMatchObject({ disabled: ["data/wipe"], rules: { length: 3 }, envModule: [{ text: "src/Env.js" }] });
});

test("the JSON Schema describes the keys", () => {
  const schema = JSON.parse(policyJsonSchema());
  expect(schema.additionalProperties).toBe(false);
  expect(schema.properties.rules.items.required).toEqual(["id", "message"]);
});

test("settings reach their fields", () => {
  const policy = compile(`
protected_branches: []
allowed_hosts: ["https://API.example.com:8443/v1"]
wrappers: [doppler run, { command: fly ssh, remote: true }]
production_words: Live
static_deny: ["Bash(make nuke)"]
verdicts: { git/reset-hard: warn, git: ask }
inbox: { show: 3, roles: [{ name: qa, folder_suffixes: -qa }] }
context: { warn_at: 1000 }
instructions: { must_cover: { .claude/rules/a.md: src/** } }`);
  expect(policy).toMatchObject({
    protectedBranches: [],
    protectsDefaultBranch: false,
    allowedHosts: [{ text: "api.example.com" }],
    wrappers: [{ command: "doppler run", remote: false }, { remote: true }],
    productionWords: ["prod", "production", "live"],
    denyEntries: ["Bash(make nuke)"],
    verdicts: { "git/reset-hard": "warn", "git/protected-push": "ask" },
    inbox: { show: 3, headingLength: 60, roles: [{ name: "qa", folderSuffixes: ["-qa"] }] },
    context: { warnAt: 1000, warnEvery: 50_000 },
    mustCover: { ".claude/rules/a.md": [{ text: "src/**" }] },
  });
});

test("words that look like numbers keep their spelling", () => {
  const [command] = compile(rule("command: { program: chmod, args: [0777, 777], flags: -9 }")).rules[0].commands;
  expect(command).toMatchObject({ args: [{ text: "0777" }, { text: "777" }], flags: [[{ name: "-9" }]] });
});

test.each([
  ["version: 1\nprotected_branchs: [a]", /^p.yaml:2: .*Did you mean `protected_branches`/],
  ["version: 1\nrulez:", /^p.yaml:2: .*Did you mean `rules`/],
  ["disable:\n  - data\n  - git/reset-hrad", /:3: .*Did you mean `git\/reset-hard`/],
  ["disable: [reset-hard]", /Did you mean `git\/reset-hard`/],
  ["verdicts: { gti: ask }", /Did you mean `git`/],
  ["version: 2\nfuture: x", /:1: .*upgrade/],
  ["rules:\n  - id: a\n    mesage: b\n    command: { program: x }", /:3: .*Did you mean `message`/],
  ["rules:\n  - id: a\n    command: { program: x }", /:2: `message` is missing/],
  [rule("command: { programme: x }"), /:4: .*Did you mean `program`/],
  [rule("command: {}"), /:4: `command` needs/],
  [rule("command: { program: [] }"), /:4: .*empty list/],
  [rule("command: { program: npm, subcommand: }"), /:4: `subcommand` must be text/],
  [rule("command: { program: npm install }"), /under `subcommand`/],
  [rule("command: { flags: force }"), /Start it with a dash/],
  [rule("verdict: block"), /:4: `verdict` must be one of deny, ask, warn, not "block"/],
  [rule("verdict: ask"), /:2: .*exactly one of/],
  [rule("edit: { pattern: 'a(' }"), /:4: .*not a regular expression/],
  [rule('edit: { pattern: "a\\(" }'), /:4: .*single quotes/],
  [rule("path:\n      files: *.ts"), /:5: .*single quotes/],
  [`${NPM}    examples: { stops: [{ wirte: a }] }`, /:5: .*Did you mean `write`/],
  [NPM + NPM.replace("rules:\n", ""), /:5: `r` already names/],
  ["rules:\n  - id: r\n   message: m", /:3: .*Check the indentation/],
  [NPM + NPM, /:5: .*unique/],
  [`${NPM}---\n${NPM}`, /:5: .*one YAML document/],
  ["exceptions: [{ rule: git, command: x, reason: y }]", /is a pack/],
  ["exceptions: [{ rule: http/write, reason: y }]", /exactly one of/],
  ["exceptions: [{ rule: http/write, host: a, reason: y, expires: 2030-02-30 }]", /no such day/],
  ["# old Mac\rversion: 1\roops: 1\r", /:3: `oops`/],
  ["version:\u00A01\ndisable: []", /:1: .*no-break/],
  ["version:\u00A01\n# Ours\ndisable: []", /Line 1 has a no-break/],
  ["```yaml\nversion: 1\n```\n", /:1: .*Markdown fence/],
  [
    `a0: &a0 [x]\n${[...Array(20).keys()].map((n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`).join("")}`,
    /alias/,
  ],
  ["secret_files: '*(a|+(b))'", /^p.yaml:1: .*inside another/],
  ["- a", /keys and values/],
  ["words", /keys and values/],
  ["a:\n\t- b", /:2: /],
  [Buffer.from("version: 1", "utf16le").toString(), /UTF-8/],
])("%j is refused", (text, problem) => {
  expect(load(text)).toEqual({ error: expect.stringMatching(problem), fallback: compile(undefined) });
});

test("a draft rule is checked as one in a file is", () => {
  expect(
    compileDraftRule({ id: "a", message: "b", edit: { pattern: "(?i)x" } }, { home: "/h", root: "/p" }).edit.patterns,
  ).toEqual([{ source: "x", flags: "gmi" }]);
  expect(() => compileDraftRule({ id: "a", message: "b", comand: {} }, { home: "/h", root: "/p" })).toThrow(
    "Did you mean `command`",
  );
});

describe("a person's own policy", () => {
  test("keeps its rule when the project has one of the same id, and switches that off", () => {
    const policy = compile(`${NPM}disable: [r]\nexceptions: [{ rule: r, command: npm i, reason: x }]`, NPM);
    expect(policy.rules).toMatchObject([{ id: "personal/r", origin: "mine.yaml" }]);
    expect(policy.exceptions).toMatchObject([{ rule: "r", origin: "p.yaml" }]);
  });

  test("holds the built-in rules that it tightens", () => {
    const policy = compile(
      `protected_branches: []
disable: [http, git]
verdicts: { http/write: warn }
allowed_hosts: "*"
exceptions: [{ rule: http/write, host: a, reason: b }]`,
      "protected_branches: [live]\nverdicts: { http/write: deny }",
    );
    expect(policy).toMatchObject({
      disabled: ["git/reset-hard", "apps-script/script-id"],
      verdicts: { "http/write": "deny" },
      protectedBranches: [{ text: "live" }],
      allowedHosts: [],
      exceptions: [],
    });
  });

  test("may be tightened by the project", () => {
    const policy = compile("enable: [data]\nverdicts: { http: deny }", "disable: [data]\nverdicts: { http: ask }");
    expect(policy).toMatchObject({ disabled: ["apps-script/script-id"], verdicts: { "http/write": "deny" } });
  });

  test("still holds when the project's cannot be read", () => {
    const result = load("oops: 1", rule("path: { files: notes.txt, access: read }"));
    expect(result).toMatchObject({ error: expect.stringMatching(/^p.yaml:1: /), fallback: { rules: [{ id: "r" }] } });
  });

  test("is named when it is the one at fault", () => {
    expect(load("", "oops: 1").error).toMatch(/^mine.yaml:1: /);
  });
});

test("many rules may share one anchor", () => {
  const entry = (id, message) => `  - { id: r${id}, message: ${message}, command: { program: x } }\n`;
  const text = `rules:\n${entry("", "&m No.")}${[...Array(300).keys()].map((id) => entry(id, "*m")).join("")}`;
  expect(compile(text).rules).toHaveLength(301);
});
