import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./support/scratch.ts";

const POLICY = String.raw`
rules:
  - { id: no-moment, message: "Use date-fns,\n100%.", edit: { files: "src/**", pattern: 'moment\(' } }
  - { id: todo, verdict: warn, message: File it., edit: { pattern: TODO } }
`;
const OLD = "moment(1);\none();\ntwo();\n";
const start = (more) => scratch({ ".rulesmith/policy.yaml": POLICY, "src/old.ts": OLD, ...more });

function scan(place, args, options) {
  const { status, stdout } = place.rulesmith(["scan", "--json", ...args], options);
  return [
    status,
    ...JSON.parse(stdout).findings.map(({ rule, path, line }) => [rule, path, line].filter(Boolean).join(" ")),
  ];
}

test("each range sees its own changes", () => {
  const place = start();
  place.write({ "src/日本 a.ts": "\nmoment();\n" });
  place.git("add", "-A");
  place.git("commit", "-qm", "One");
  place.write({ "src/old.ts": `${OLD}moment(2);\n` });
  place.git("add", "-A");
  place.write({ "src/old.ts": OLD, ".env": "A=1", ".env.example": "A=" });
  expect(scan(place, ["--staged"], { cwd: path.join(place.project, "src") })).toEqual([1, "no-moment src/old.ts 4"]);
  expect(scan(place, ["--base", "main"])).toEqual([1, "no-moment src/日本 a.ts 2"]);
  expect(scan(place, [])).toEqual([1, "secrets/commit .env"]);
});

test("old violations may be moved, edited around and merged in, and a warning does not fail", () => {
  const place = start();
  place.git("switch", "-q", "main");
  place.write({ "src/theirs.ts": "moment();\n" });
  place.git("add", "-A");
  place.git("commit", "-qm", "Theirs");
  place.git("switch", "-q", "feature");
  place.git("merge", "-q", "--no-ff", "--no-commit", "main");
  place.git("mv", "src/old.ts", "src/new.ts");
  place.write({ "src/new.ts": `${OLD}// TODO\n` });
  place.git("add", "-A");
  expect(scan(place, ["--staged"])).toEqual([0, "todo src/new.ts 4"]);
});

test("neither the policy's own text nor a binary file is a violation", () => {
  const place = scratch();
  place.write({ ".rulesmith/policy.yaml": POLICY, "src/logo.png": "\0moment()" });
  expect(scan(place, [])).toEqual([0]);
});

test("a project in one folder of a repository is annotated by the repository's paths", () => {
  const place = scratch({ "app/.rulesmith/policy.yaml": POLICY });
  place.write({ "app/src/a,b.ts": "moment();\n", "src/other.ts": "moment();\n" });
  const { stdout } = place.rulesmith(["scan"], {
    cwd: path.join(place.project, "app"),
    env: { GITHUB_ACTIONS: "true" },
  });
  expect(stdout).toBe(
    "::error file=app/src/a%2Cb.ts,line=1,title=no-moment::src/a,b.ts:1 adds `moment(`.%0AUse date-fns,%0A100%25.\n",
  );
});

test("a first commit is scanned, and what cannot be is an error", () => {
  const place = start();
  expect(place.rulesmith(["scan", "--base", "gone"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("fetch-depth"),
  });
  place.git("switch", "-q", "--orphan", "empty");
  place.git("checkout", "main", "--", "src", ".rulesmith");
  expect(scan(place, ["--staged"])).toContain("no-moment src/old.ts 1");
  fs.rmSync(path.join(place.project, ".git"), { recursive: true });
  expect(place.rulesmith(["scan"]).status).toBe(2);
});

test("pre-push refuses to update or delete a protected branch", () => {
  const place = start();
  const [some, none] = ["a".repeat(40), "0".repeat(40)];
  const push = (...lines) =>
    place.rulesmith(["scan", "--pre-push", "origin", place.origin], { input: lines.join("\n") });
  const harmless = [`HEAD ${some} refs/heads/topic ${none}`, `refs/tags/main ${some} refs/tags/main ${none}`];
  expect(push(...harmless)).toMatchObject({ status: 0, stdout: "" });
  expect(push(...harmless, `HEAD ${some} refs/heads/main ${some}`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("update main"),
  });
  expect(push(`(delete) ${none} refs/heads/master ${some}`).stdout).toContain("delete master");
  expect(push("nonsense").status).toBe(2);
  place.write({ ".rulesmith/policy.yaml": "protected_branches: []" });
  expect(push(`HEAD ${some} refs/heads/main ${some}`).status).toBe(0);
});
