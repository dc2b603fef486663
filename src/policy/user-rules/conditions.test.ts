import { describe, expect, test } from "vitest";
import { actionsIn } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";

const POLICY = `
rules:
  - { id: trunk, message: m, command: { program: git, subcommand: commit, branch: [main, "release/*"] } }
  - { id: credit, message: m, command: { program: git, subcommand: commit, pattern: "(?i)co-authored-by:" } }
  - { id: draft, message: m, command: { program: git, text: '\\ADraft$' } }
  - { id: ship, message: m, command: { program: ship, except: { branch: main } } }
  - { id: slow, message: m, command: { program: slow, pattern: "(a+)+$" } }
  - { id: barrel, message: m, path: { files: "src/**/index.ts", access: create } }
`;
const { run, write } = actionsIn(
  scratch({ ".rulesmith/policy.yaml": POLICY, "src/index.ts": "old\n", "kit/index.ts": "x\n" }),
);
const said = ({ verdict, findings }) => [verdict, ...findings.map(({ rule }) => rule)].join(" ");

test.each([
  ["git commit -m fix", "pass"],
  ["git switch main && git commit -m fix", "deny trunk"],
  ["git switch -c release/2 && git commit -m fix", "deny trunk"],
  ["git switch main && git switch -c fix && git commit -m fix", "pass"],
  ['git switch "$(cat name)" && git commit -m fix', "ask trunk"],
  ["ship", "deny ship"],
  ["git switch main && ship", "pass"],
  ["git commit -m fix -m 'Co-Authored-By: A'", "deny credit"],
  ["git commit -m \"$(cat <<'EOF'\nfix\n\nCo-authored-by: A\nEOF\n)\"", "deny credit"],
  ["git commit -F - <<EOF\nCo-authored-by: A\nEOF", "deny credit"],
  ["git commit -m '\nDraft  \n\nMore'", "deny draft"],
  ["git log --grep Co-authored-by: && git commit -m fix", "pass"],
  [`slow ${"a".repeat(60)}b`, "ask slow"],
  ["echo x > src/api/index.ts", "deny barrel"],
  ["cp -r kit src/kit", "deny barrel"],
  ["echo more >> src/index.ts", "pass"],
  ["rm src/index.ts", "pass"],
])("%s", async (command, expected) => expect(said(await run(command))).toBe(expected));

test("a file tool may change such a file, but not make one", async () => {
  expect([said(await write("src/index.ts", "new")), said(await write("src/api/index.ts", ""))]).toEqual([
    "pass",
    "deny barrel",
  ]);
});

describe("a rule about branches", () => {
  const policy = `
rules:
  - { id: trunk, message: m, command: { program: [git, ship], branch: main, except: { subcommand: [init, clone] } } }
  - { id: topic, message: m, command: { program: git, subcommand: tag, except: { branch: "release/*" } } }
  - { id: amend, message: m, command: { program: git, flags: --amend } }
disable: [git]`;
  const place = scratch({ ".rulesmith/policy.yaml": policy });
  const temp = place.env.TMPDIR;
  place.git("init", "-qb", "main", `${temp}/lab`);
  place.git("init", "-q", "--bare", `${temp}/lab.git`);
  place.git("worktree", "add", "-q", `${temp}/tree`, "main");

  test.each([
    ["cd $TMPDIR/lab && git commit -m x && git tag v1", "pass"],
    ["cd $(mktemp -d) && git init -b main && git commit -m x", "pass"],
    ["git -C $TMPDIR/lab push $TMPDIR/lab.git", "pass"],
    ["git -C $TMPDIR/lab push git@example.com:a/b.git", "deny trunk"],
    ["git -C $TMPDIR/lab subtree push -P web origin main", "deny trunk"],
    ["cd $TMPDIR/lab && ship", "deny trunk"],
    ["git -C $TMPDIR/lab commit --amend", "deny amend"],
    ["git -C $TMPDIR/tree commit -m x", "deny trunk"],
    ["git --git-dir $TMPDIR/lab/.git checkout .", "deny trunk"],
    ['cd $TMPDIR/lab && GIT_DIR="$(cat where)" git commit -m x', "ask trunk"],
  ])("%s is %s", async (command, expected) => expect(said(await actionsIn(place).run(command))).toBe(expected));

  test("holds in a project that lies in a temp folder", async () => {
    const project = `${temp}/project`;
    place.git("clone", "-q", place.origin, project);
    expect(said(await actionsIn({ ...place, project }).run("git commit -m x"))).toBe("deny trunk");
  });
});

test("a rule about files outside the project covers the folder above them", async () => {
  const place = scratch({ "../../data/a.db": "" });
  place.write({
    ".rulesmith/policy.yaml": `rules: [{ id: db, message: m, path: { files: "${place.root}/data/*.db" } }]`,
  });
  expect(said(await actionsIn(place).run(`mv ${place.root}/data old`))).toBe("deny db");
});
