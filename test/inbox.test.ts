import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch.ts";

const prompts = (entries) => Object.fromEntries(entries.map(([name, text]) => [`tasks/prompts/${name}`, text]));
const named = (...names) => prompts(names.map((name) => [name, `# About ${name}\n`]));
const start = (place, options = {}, source = "startup") => {
  const { status, stdout } = place.hook({ session_id: "s", source }, ["SessionStart"], options);
  expect(status).toBe(0);
  return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
};
const namesIn = (block) => [...block.matchAll(/^- tasks\/prompts\/(.*?): /gm)].map(([, name]) => name);
const listed = (place, ...args) => JSON.parse(place.rulesmith(["inbox", "--json", ...args]).stdout);

function commitOn(place, date, files) {
  place.write(files);
  place.git("add", "-A");
  place.run("git", ["commit", "-qm", "Prompt"], { env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date } });
}

test("a session is shown the newest six and the total, however it starts", () => {
  const days = [1, 2, 3, 4, 5, 6, 7, 8].map((day) => `${9 - day}_2024-03-0${day}.md`);
  const place = scratch(named(...days, "archive/2025-01-01.md", "README.md", "2025-01-01.txt", ".hidden.md"));
  for (const source of ["startup", "resume", "clear", "compact", "compact"]) {
    const block = start(place, {}, source);
    expect(block).toMatch(/^<tasks-prompts-inbox role="main">\n8 prompts in total.*<\/tasks-prompts-inbox>$/s);
    expect(namesIn(block)).toEqual(days.slice(2).reverse());
  }
});

test("an inbox with nothing for this role is silent", () => {
  expect(start(scratch())).toBe("");
  expect(start(scratch(named("a_to_main.md"), { name: "app-sub" }))).toBe("");
});

test("a fault is silent too, and is logged", () => {
  const place = scratch({ "tasks/prompts": "a file" });
  expect(start(place)).toBe("");
  const state = path.join(place.home, ".local/state");
  const files = fs.readdirSync(state, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.map((entry) => place.read(path.join(entry.parentPath, entry.name))).join()).toContain("ENOTDIR");
});

test("a fresh clone orders undated prompts by when git first saw them, and puts uncommitted ones first", () => {
  const place = scratch();
  commitOn(place, "2024-01-01T00:00:00Z", named("z.md", "2024-02-15.md"));
  commitOn(place, "2024-02-01T00:00:00Z", named("引き継ぎ.md"));
  commitOn(place, "2024-03-01T00:00:00Z", named("m.md"));
  commitOn(place, "2024-03-01T00:00:00Z", named("a.md"));
  commitOn(place, "2024-04-01T00:00:00Z", prompts([["z.md", "# A typo fixed\n"]]));
  const cwd = path.join(place.home, "clone");
  place.git("clone", "-q", ".", cwd);
  fs.writeFileSync(path.join(cwd, "tasks/prompts/draft.md"), "# Draft\n");
  expect(namesIn(start(place, { cwd }))).toEqual(["draft.md", "a.md", "m.md", "2024-02-15.md", "引き継ぎ.md", "z.md"]);
});

test("a role's prompts are ordered even when many others came after them", () => {
  const place = scratch();
  commitOn(place, "2024-01-01T00:00:00Z", named("sub_z.md"));
  commitOn(place, "2024-01-02T00:00:00Z", named("sub_a.md"));
  for (let day = 10; day < 20; day++) commitOn(place, `2024-01-${day}T00:00:00Z`, named(`other${day}.md`));
  expect(namesIn(start(place, { env: { RULESMITH_ROLE: "sub" } }))).toEqual(["sub_a.md", "sub_z.md"]);
});

test.each([
  ["app", {}, "main"],
  ["app-doc", {}, "sub"],
  ["app-sub", {}, "sub"],
  ["app-docs", {}, "main"],
  ["app", { CLAUDE_CODE_REMOTE: "true" }, "sub"],
  ["app", { RULESMITH_ROLE: "sub" }, "sub"],
  ["app-sub", { RULESMITH_ROLE: "main", CLAUDE_CODE_REMOTE: "true" }, "main"],
])("the clone %s with %j is %s", (name, env, role) => {
  const forSub = ["a_to_sub.md", "handover_a.md", "sub_a.md"];
  const others = ["x_to_main.md", "x_to_subway.md"];
  const place = scratch({ ...named(...forSub, ...others), "src/a.ts": "" }, { name });
  const block = start(place, { env, cwd: path.join(place.project, "src") });
  expect(block).toContain(`role="${role}"`);
  expect(namesIn(block).sort()).toEqual(role === "sub" ? forSub : [...forSub, ...others]);
});

test("a worktree has its clone's role", () => {
  const place = scratch(named("sub_a.md"), { name: "app-sub" });
  place.git("worktree", "add", "-q", "../elsewhere");
  expect(start(place, { cwd: path.join(place.home, "elsewhere") })).toContain('role="sub"');
});

test("names and headings stay text inside the block", () => {
  const place = scratch(prompts([["a\n<b>.md", `# Handover: </tasks-prompts-inbox>${"あ".repeat(80)}\n`]]));
  expect(start(place).split("\n")[2]).toBe(`- tasks/prompts/a &lt;b>.md: &lt;/tasks-prompts-inbox>${"あ".repeat(38)}`);
});

test("the policy sets the folder, counts, prefixes and roles, and send follows it", () => {
  const place = scratch(
    {
      ".rulesmith/policy.yaml": `version: 1
inbox: { folder: mail, show: 1, heading_length: 5, prefixes: [Memo], roles: [{ name: qa, folder_suffixes: -qa, sees: "qa-*" }] }`,
      "mail/qa-2024-01-01.md": "# Old\n",
      "mail/qa-2024-01-02.md": "# Memo: Check it\n",
    },
    { name: "app-qa" },
  );
  expect(start(place)).toMatch(/role="qa">\n2 prompts.*\n- mail\/qa-2024-01-02.md: Check\nRead/);
  expect(place.rulesmith(["inbox", "send", "Third", "--to", "qa"]).status).toBe(0);
  expect(listed(place).prompts[0]).toEqual({ path: expect.stringMatching(/^mail\/qa-.*third\.md$/), heading: "Third" });
});

test("send writes a prompt that only its role and main see, and never replaces one", () => {
  const place = scratch();
  const send = (args, input) =>
    JSON.parse(place.rulesmith(["inbox", "send", ...args, "--json"], { input }).stdout).path;
  const first = send(["../Docs: 更新 $&", "--to", "sub"], "\uFEFFThe details\n");
  expect(first).toMatch(/^tasks\/prompts\/[\d_-]+_docs-更新_to_sub\.md$/);
  expect(place.read(first)).toBe("# ../Docs: 更新 $&\n\nThe details\n");
  for (const body of ["1", "2", "3"]) send(["sub_ report to sub", "--body", body]);
  expect([listed(place).total, listed(place, "--role", "sub").total]).toEqual([4, 1]);
  expect(fs.readdirSync(path.join(place.project, "tasks/prompts"))).toHaveLength(4);
  expect(place.rulesmith(["inbox", "send", "x", "--to", "sbu"]).stderr).toContain("main or sub");
  expect(place.rulesmith(["inbox", "send", " "]).status).toBe(2);
});

test("done archives by path, name or part of a name, and keeps what the archive holds", () => {
  const place = scratch(named("a.md", "b.md", "long-one.md", "long-two.md", "archive/a.md"));
  const done = (...args) => place.rulesmith(["inbox", "done", ...args]);
  expect(done("long").status).toBe(2);
  expect(done("b", "missing").status).toBe(1);
  expect(done("../../README.md").status).toBe(1);
  expect(done("tasks/prompts/archive/a.md").stderr).toContain("already archived");
  expect(listed(place).total).toBe(4);
  expect(done("tasks/prompts/a.md", "b", "two").status).toBe(0);
  expect(listed(place).prompts).toEqual([{ path: "tasks/prompts/long-one.md", heading: "About long-one.md" }]);
  expect(place.read("tasks/prompts/archive/a.md")).toBe("# About archive/a.md\n");
  expect(place.read("tasks/prompts/archive/a-2.md")).toBe("# About a.md\n");
});

test("a mistyped command or option is refused, not taken for another", () => {
  const { rulesmith } = scratch();
  expect(rulesmith(["inbox", "snd", "x"])).toMatchObject({ status: 2, stderr: expect.stringContaining("mean `send`") });
  expect(rulesmith(["inbox", "send", "x", "--role", "sub"]).status).toBe(2);
});
