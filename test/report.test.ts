import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch.ts";

const POLICY = "version: 1\nrules:\n  - { id: no-yarn, message: Use npm., command: { program: yarn } }\n";
const bash = (place, command, cwd = place.project) =>
  place.hook({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command }, cwd }, [], { cwd });
const textOf = (html) =>
  html
    .replace(/<style>.*<\/style>/s, "")
    .replace(/(<[^>]+>|\s)+/g, " ")
    .replaceAll("&#39;", "'");

const shop = scratch({ ".rulesmith/policy.yaml": POLICY }, { name: "shop" });
for (const command of ["ls", ...Array(3).fill("curl -d x=1 https://api.example.com/items")]) bash(shop, command);
const exported = (...args) => JSON.parse(shop.rulesmith(["log", "--json", ...args]).stdout);

function reportOn(...logs) {
  const files = logs.map((log, index) => {
    if (typeof log === "string") return log;
    shop.write({ [`../${index}.json`]: log });
    return `../${index}.json`;
  });
  const { status, stdout, stderr } = shop.rulesmith(["report", ...files, "--out", "../page.html", "--json"]);
  expect([status, stderr]).toEqual([0, ""]);
  return { ...JSON.parse(stdout), html: shop.read("../page.html") };
}

test("the page names noisy and silent rules, each with its command", () => {
  const { html, calls, stops } = reportOn();
  expect([calls, stops]).toEqual([4, 3]);
  expect(textOf(html)).toContain("http/write shop 3 api.example.com rulesmith allow http/write --host api.example.com");
  expect(textOf(html)).toContain("no-yarn rulesmith replay --rule no-yarn");
  expect(html).not.toMatch(/<script|<link|\ssrc=/);
});

test("the page advises no exception that learn would never propose", () => {
  const log = exported();
  const stopped = (finding) =>
    log.entries.map((entry) => ({
      ...entry,
      project: finding.rule,
      findings: [{ verdict: "deny", reason: "No", ...finding }],
    }));
  log.entries = [
    { rule: "secrets/read", path: ".env" },
    { rule: "git/protected-push", command: "git push --force-with-lease origin main" },
    { rule: "git/skip-hooks", command: "git commit -n", like: "git commit --no-verify" },
  ].flatMap(stopped);
  expect(textOf(reportOn(log).html).match(/rulesmith allow \S+ \S+/g)).toEqual([
    "rulesmith allow git/skip-hooks --like",
  ]);
});

test("the page and the log advise no exception that allow would refuse", () => {
  const rule = (program, more = "") =>
    `rules:\n  - { id: no-${program}, message: No., command: { program: ${program} }${more} }\n`;
  const place = scratch({ ".rulesmith/policy.yaml": "extends: ../company.yaml\n" });
  place.write({ "../company.yaml": rule("yarn", ", locked: true"), "../.config/rulesmith/policy.yaml": rule("bun") });
  expect(place.rulesmith(["init", "--agent", "claude"]).status).toBe(0);
  for (const command of ["yarn", "bun"]) bash(place, command);
  const log = JSON.parse(place.rulesmith(["log", "--json"]).stdout);
  const advice = (text) => text.match(/rulesmith allow .*? --reason|Locked +by \S+yaml/g).sort();
  const expected = [
    expect.stringMatching(/^Locked +by \.\.\/company\.yaml/),
    "rulesmith allow no-bun --command bun --user --reason",
  ];
  expect(advice(log.entries.map(({ id }) => place.rulesmith(["log", id]).stdout).join(""))).toEqual(expected);
  log.entries = log.entries.flatMap((entry) => [entry, entry, entry]);
  expect(advice(textOf(reportOn(log).html))).toEqual(expected);
});

test("folders and exports add up, and an entry in two of them counts once", () => {
  const other = exported("--all");
  other.entries = other.entries.map((entry) => ({ ...entry, project: "blog", agent: "codex" }));
  const { html, ...counts } = reportOn(".", exported("--all"), { ...other, project: "blog" });
  expect(counts).toMatchObject({ projects: 2, calls: 8, stops: 6 });
  expect(textOf(html)).toMatch(/By client .* codex 4 0 3 750/);
});

test("an export without --all still counts its passed calls, and the page says what is missing", () => {
  const { calls, html } = reportOn(exported());
  expect(calls).toBe(4);
  expect(html).toContain("exported without");
});

test("text in a log stays text in the page", () => {
  const evil = `</code><img src=x onerror=alert(1)>"'`;
  const finding = { verdict: "deny", rule: evil, reason: evil, command: evil };
  const entry = (id) => ({
    id,
    time: "2026-03-01T10:00:00Z",
    project: evil,
    agent: evil,
    verdict: "deny",
    subject: evil,
    findings: [finding],
  });
  const { html } = reportOn({ project: evil, rulesInForce: [`${evil}2`], entries: [1, 2, 3].map(entry) });
  expect(html).not.toContain("<img");
  expect(html).toContain("&lt;img src=x");
});

test.each([
  ["missing.json", undefined, "missing.json does not exist"],
  ["torn.json", '{"entries": [', "torn.json is not JSON"],
  ["other.json", "[]", "other.json has no list of `entries`"],
  ["odd.json", '{"entries": [{"time": 5}]}', "odd.json has an entry, number 1"],
])("%s is refused with its cause and the fix", (name, text, cause) => {
  if (text) shop.write({ [name]: text });
  const { status, stderr } = shop.rulesmith(["report", name]);
  expect([status, shop.has("rulesmith-report.html")]).toEqual([2, false]);
  expect(stderr).toContain(cause);
  expect(stderr).toContain("rulesmith log --all --json");
});

test("an export that Windows PowerShell saved in UTF-16 reads the same", () => {
  fs.writeFileSync(path.join(shop.home, "wide.json"), `\ufeff${JSON.stringify(exported("--all"))}\r\n`, "utf16le");
  expect(reportOn("../wide.json")).toMatchObject({ calls: 4, stops: 3 });
});

test("a folder with no log is named", () => {
  shop.write({ "../logs/ada.json": exported() });
  expect(shop.rulesmith(["report", ".", "../logs", "--out", "../page.html"]).stdout).toContain(
    "Nothing is logged in ../logs.",
  );
});

test("--out replaces no file but a report", () => {
  expect(shop.rulesmith(["report", "--out", "."]).stderr).toContain("is a folder");
  expect(shop.rulesmith(["report", "--out", "README.md"]).status).toBe(2);
  expect(shop.read("README.md")).toBe("# Project\n");
});

test("a worktree's calls outlive it, under the project's name on its server", () => {
  const place = scratch();
  place.git("remote", "set-url", "origin", "git@git.example.com:acme/store.git");
  const tree = path.join(place.home, "tree");
  place.git("worktree", "add", "-q", tree);
  bash(place, "git reset --hard", tree);
  fs.rmSync(tree, { recursive: true });
  const { entries } = JSON.parse(place.rulesmith(["log", "--json"]).stdout);
  expect(entries).toMatchObject([{ project: "store", subject: "git reset" }]);
});
