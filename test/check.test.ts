import fs from "node:fs";
import { expect, test } from "vitest";
import { REFERENCE_FILE, ruleReference } from "../scripts/rule-reference.ts";
import { scratch } from "./support/scratch.ts";

const place = scratch({
  "package.json": {
    workspaces: ["apps/*"],
    scripts: { ship: "npm run up", preup: "true", up: "git push", loop: "npm run loop" },
  },
  "apps/web/package.json": { name: "@acme/web", scripts: { wipe: "rm -rf ../../../other" } },
});

function batch(requests) {
  const input = requests.map((each) => (typeof each === "string" ? each : JSON.stringify(each))).join("\r\n");
  const { status, stdout } = place.rulesmith(["check", "--batch"], { input });
  expect(status).toBe(0);
  return stdout.trim().split("\n").map(JSON.parse);
}

test("check shows how a command was read, the rule and the way forward", () => {
  const { status, stdout } = place.rulesmith(["check", "cd .. && sudo rm -rf other"]);
  expect(status).toBe(1);
  expect(stdout).toContain("    rm -rf other  (in ~; deletes ~/other)");
  expect(stdout).toContain(
    "❌ Blocked: `rm` would delete ~/other, which is outside the project (files/recursive-delete).",
  );
});

test("check exits 0 on a pass, and 2 on bad usage", () => {
  const passed = place.rulesmith(["check", "--json", "ls"]);
  expect([passed.status, JSON.parse(passed.stdout).verdict]).toEqual([0, "pass"]);
  expect(place.rulesmith(["check"]).status).toBe(2);
  expect(place.rulesmith(["check", "rm", "a"])).toMatchObject({ status: 2, stderr: expect.stringContaining("quotes") });
});

test("a batch answers every line, and never passes one that it cannot read", () => {
  expect(batch([{ command: "ls" }, "{oops", { command: "rm -rf ..", cwd: `${place.project}/apps` }])).toEqual([
    { verdict: "pass" },
    { verdict: "deny", rule: "guard/fault", error: expect.stringContaining("line 2") },
    { verdict: "deny", rule: "files/recursive-delete" },
  ]);
});

test.each([
  ["npm run ship -- -- origin main", "git/protected-push"],
  ["yarn up2", undefined],
  ["pnpm run up --force", "git/force-push"],
  ["npm run loop", undefined],
  ["npm -w @acme/web run wipe", "files/recursive-delete"],
  ["pnpm --filter web wipe", "files/recursive-delete"],
  ["yarn workspace @acme/web wipe", "files/recursive-delete"],
  ["cd apps/web/src && npm run wipe", "files/recursive-delete"],
  ["pnpm rm -r /lodash", undefined],
  ["ssh web rm -rf /srv/app", undefined],
  ['git commit -m "unclosed', "guard/unparsed"],
  ['echo "unclosed', undefined],
  [`echo ${"a".repeat(1 << 20)}`, "guard/limit"],
])("case %#: the rule is as expected", (command, rule) => {
  expect(batch([{ command }])[0].rule).toBe(rule);
});

test("rules lists, explains and suggests", () => {
  expect(place.rulesmith(["rules"]).stdout).toMatch(/^secrets\/read +Showing/m);
  expect(place.rulesmith(["rules", "secrets/read"]).stdout).toContain("Stops:\n  cat .env");
  expect(place.rulesmith(["rules", "secret/red"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("secrets/read"),
  });
});

test("the rule reference is what `npm run docs` writes", () => {
  expect(fs.readFileSync(REFERENCE_FILE, "utf8")).toBe(ruleReference());
});

test("`rules` names what each kind of exception lets through", () => {
  const own = scratch({
    ".rulesmith/policy.yaml": `
rules:
  - { id: no-deletes, message: Ask first., tool: { name: "delete_*" } }
exceptions:
  - { rule: no-deletes, tool: notes/delete_draft, reason: drafts }
  - { rule: git/protected-push, like: git push origin main, reason: one author }
`,
  });
  expect(own.rulesmith(["rules", "no-deletes"]).stdout).toContain("notes/delete_draft  (drafts)");
  expect(own.rulesmith(["rules", "git/protected-push"]).stdout).toContain("like git push origin main  (one author)");
});
