import { describe, expect, test } from "vitest";
import { actionsIn } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";

const POLICY = `
rules:
  - { id: uv, message: m, command: { program: pytest, except: { via: uv } } }
  - { id: lint, message: m, command: { program: eslint, except: { via: pnpm } } }
  - { id: named, message: m, command: { program: git, subcommand: push, except: { args: "*" } } }
  - { id: prod, message: m, command: [{ env: { AWS_PROFILE: "prod*" } }, { program: tool, env: { STAGE: live } }] }
  - { id: web, message: m, command: { program: gen, folder: web } }
  - { id: here, message: m, command: { program: serve, worktree: main } }
  - { id: far, message: m, command: { program: flush, remote: true } }
  - { id: near, message: m, command: { program: wipe } }
  - { id: wip, message: m, command: { text: "(?i)\\\\bwip\\\\b" } }
  - { id: typed, message: m, command: { program: git, subcommand: tag, except: { text: '\\ARelease ' } } }
  - { id: watch, message: m, command: { program: [npm, yarn], subcommand: [test, run test], except: { flags: --run } } }
  - { id: snap, message: m, command: { program: npm, subcommand: [run e2e, exec], flags: [-u, --env=prod] } }
  - { id: forced, message: m, command: { program: npm, flags: --force } }
  - { id: title, message: m, command: { program: gh, text: '\\ADraft' } }
  - { id: note, message: m, verdict: warn, command: { program: release } }
  - { id: notes, message: m, verdict: warn, path: { files: NOTES } }
  - { id: old, message: m, path: { files: "db/**", access: modify } }
  - { id: local, message: m, path: { files: "**/*.local", access: stage } }
  - { id: lock, message: m, path: { files: deps.lock }, unless: { via: git } }
  - { id: trunk, message: m, path: { files: "lib/**", branch: main } }
  - { id: pair, message: m, command: { program: git, subcommand: commit, changed: api.yaml }, unless: { changed: "sdk/**" } }
  - { id: news, message: m, command: { program: gh, subcommand: pr ready, changed: "web/**" }, unless: { changed: NEWS } }
  - { id: posts, message: m, tool: { server: slack, name: "*post*", input: { to.channel: "ext-*" } } }
`;
const project = () =>
  scratch({
    ".rulesmith/policy.yaml": POLICY,
    "package.json": { scripts: { lint: "eslint ." } },
    ...Object.fromEntries(
      ["db/1.sql", "deps.lock", "api.yaml", "sdk/a.js", "web/app/a.js"].map((name) => [name, "x\n"]),
    ),
    "draft.txt": "Fix\r\n\r\nStill WIP\r\n",
  });
const said = ({ verdict, findings }) => [verdict, ...new Set(findings.map(({ rule }) => rule))].join(" ");

describe("one call", () => {
  const place = project();
  place.env.STAGE = "live";
  place.git("worktree", "add", "-q", "../side", "main");
  place.write({ "notes.local": "x\n", "api.yaml": "y\n" });
  const { run } = actionsIn(place);

  test.each([
    ["python -m pytest", "deny uv"],
    ["uv run python -m pytest", "pass"],
    ["npx eslint .", "deny lint"],
    ["pnpm lint", "pass"],
    ["git push", "deny named"],
    ["git push origin feature", "pass"],
    ["export AWS_PROFILE=prod-eu; cdk diff", "deny prod"],
    ["env AWS_PROFILE=staging cdk diff", "pass"],
    ["tool", "deny prod"],
    ["STAGE=dev tool", "pass"],
    ["unset STAGE; tool", "pass"],
    ["STAGE=$(cat stage) tool", "ask prod"],
    ["cd web/app && gen", "deny web"],
    ["cd ../side/web && gen", "deny web"],
    ["gen web", "pass"],
    ["serve", "deny here"],
    ["cd ../side && serve", "pass"],
    ["flush", "deny far"],
    ["ssh db 'sudo flush'", "deny far"],
    ["ssh db wipe", "pass"],
    ["git commit -F draft.txt", "deny wip"],
    ["git commit -F - < draft.txt", "deny wip"],
    ["cat draft.txt | git commit -F -", "deny wip"],
    ['git commit -m "$(cat draft.txt)"', "deny wip"],
    ["echo Done > draft.txt && git commit -F draft.txt", "pass"],
    ["gh pr create -t Fix --body-file draft.txt", "deny wip"],
    ["gh pr create -d -t 'WIP: fix' -b Done", "deny wip"],
    ["gh api -X GET repos/a/b/pulls/1 -F body=@draft.txt", "deny wip"],
    ["git commit -m Fix -- wip.txt", "pass"],
    ["git tag v1 -m Notes -m 'Release 1'", "deny typed"],
    ["git tag v1 -m 'Release 1'", "pass"],
    ['git tag v1 -m "$(./notes)"', "ask typed"],
    ["git tag v1", "pass"],
    ["gh api -X GET repos/a/b/pulls/1 -f body=Done -F title=Draft", "deny title"],
    ["gh api -X GET repos/a/b/pulls/1 -f body=Draft -f title=Done", "pass"],
    ["npm test -- --bail", "deny watch"],
    ["npm test -- --run; yarn run test -- a.ts --run", "pass"],
    ["npm run e2e -- -iu", "deny snap"],
    ["npm run e2e -- --env prod", "deny snap"],
    ["npm run e2e -- --env dev --force", "pass"],
    ["npm exec -- sort -u", "pass"],
    ["echo x >> db/1.sql", "deny old"],
    ["git mv db/1.sql db/0.sql", "deny old"],
    ["echo x > db/2.sql", "pass"],
    ["git add -A", "deny local"],
    ["git add api.yaml", "pass"],
    ["echo x > deps.lock", "deny lock"],
    ["git checkout --theirs deps.lock", "pass"],
    ["echo x > lib/a.js", "pass"],
    ["echo x > ../side/lib/a.js", "deny trunk"],
    ["git commit -m x", "pass"],
    ["git commit -am x", "deny pair"],
    ["git add api.yaml && git commit -m x", "deny pair"],
    ["echo x > sdk/b.js && git add api.yaml sdk && git commit -m x", "pass"],
  ])("%s", async (command, expected) => expect(said(await run(command))).toBe(expected));

  test.each([
    ["mcp__Slack__post_message", { to: [{ channel: "dev" }, { channel: "ext-acme" }] }, "deny"],
    ["mcp__slack__post_message", { to: { channel: "dev" } }, "pass"],
    ["mcp__slack__post_message", {}, "pass"],
    ["mcp__teams__post_message", { to: { channel: "ext-acme" } }, "pass"],
  ])("%s %j", (tool, input, verdict) => {
    const { stdout } = place.rulesmith(["check", "--batch"], { input: JSON.stringify({ tool, input }) });
    expect(JSON.parse(stdout).verdict).toBe(verdict);
  });

  test("a warning does not call what it lets run forbidden", async () => {
    const { findings } = await run("release > NOTES");
    expect(findings.map(({ reason }) => reason).sort()).toEqual([
      "NOTES would be changed",
      "the policy has a note on `release`",
    ]);
  });
});

test("beyond a commit, `changed` is all that the branch has changed", async () => {
  const place = project();
  const { run } = actionsIn(place);
  expect(said(await run("gh pr ready"))).toBe("pass");
  place.git("rm", "-q", "web/app/a.js");
  place.git("commit", "-qm", "Drop it");
  expect(said(await run("gh pr ready"))).toBe("deny news");
  place.write({ NEWS: "Dropped.\n" });
  expect(said(await run("gh pr ready"))).toBe("pass");
});

test("scan applies the path rules that a diff can show", () => {
  const place = project();
  place.git("mv", "db/1.sql", "db/0.sql");
  place.write({ "db/2.sql": "x\n", "deps.lock": "y\n", "a.local": "x\n" });
  const { status, stdout } = place.rulesmith(["scan", "--json"]);
  const found = JSON.parse(stdout).findings.map(({ rule, path }) => `${rule} ${path}`);
  expect([status, found]).toEqual([1, ["old db/1.sql", "local a.local"]]);
});

test("allow lifts a rule for a tool, knows an option's spellings, and refuses a wildcard", async () => {
  const place = project();
  const allow = (...args) => place.rulesmith(["allow", ...args, "--reason", "Safe."]);
  const post = () => place.rulesmith(["check", "--tool", "mcp__slack__post", '{"to":{"channel":"ext-a"}}']).status;
  expect([post(), allow("posts", "--tool", "slack/post").status, post()]).toEqual([1, 0, 0]);
  expect(allow("data/volumes", "--command", "docker compose down -v").status).toBe(0);
  expect(said(await actionsIn(place).run("docker compose down --volumes"))).toBe("pass");
  expect(allow("git/reset-hard", "--command", "git reset --hard origin/*")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("one exact command"),
  });
});

describe("a mistake in a rule is named", () => {
  const place = scratch();
  test.each([
    ["command: [{ program: a }, { progam: b }]", /`progam` is not a known key. Did you mean `program`/],
    ["command: { program: a, except: { vai: b } }", /`vai` is not a known key. Did you mean `via`/],
    ["command: { program: a, worktree: side }", /`worktree` must be one of main, linked/],
    ["command: { program: a }, unless: { passed: npm test }", /`passed` must hold keys and values/],
    ["command: { program: a }, unless: { since_change_of: src }", /goes with `passed` or `run`/],
    ["command: { program: a }, unless: { run: x, timeout: 900 }", /600 or less/],
    ["command: { program: a }, once: true", /needs `verdict: warn`/],
    ["stop: { chnged: src }", /Did you mean `changed`/],
    ["stop: , unless: { run: x }", /`stop` must be true/],
    ["edit: { run: ruff check }", /needs \{file\}/],
    ["tool: { name: mcp__db__query }", /Split it into `server` and `name`/],
    ["tool: { name: a, zebra: b }", /`zebra` is not a known key\.\n/],
  ])("%s", (keys, message) => {
    place.write({ ".rulesmith/policy.yaml": `rules:\n  - { id: r, message: m, ${keys} }\n` });
    expect(place.rulesmith(["test"]).stderr).toMatch(message);
  });
});
