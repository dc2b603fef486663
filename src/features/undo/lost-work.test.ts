import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { judgeIn } from "../../../test/support/judge.ts";
import { agentIn, stateOf } from "../../../test/support/undo.ts";
import { reachOf } from "./reach.ts";

const WORK = "echo mine > src/app.ts; echo notes > notes.txt; chmod 600 notes.txt";
const TOPIC = "git switch -qc topic; echo t > t; git add t; git commit -qm t; git switch -q -";
const STASHES = "for n in 1 2 3; do echo $n > src/app.ts; git stash -qm $n; done";
const CONFLICT = `git switch -qc other; echo theirs > src/app.ts; git commit -qam a; git switch -q -
  echo ours > src/app.ts; git commit -qam b; git merge -q other || true`;
const SUBMODULE = `git -c protocol.file.allow=always submodule -q add "$(git remote get-url origin)" vendor/lib; git commit -qm sub
  echo mine > vendor/lib/src/app.ts`;
const IGNORED = `git switch -qc topic; mkdir data; echo theirs > data/x; git add -f data; git commit -qm x; git switch -q -
  mkdir data; echo mine > data/x`;
const clone = (to) =>
  `git clone -q ../../origin.git ${to}; (cd ${to}; echo x > x; git add x; git commit -qm x; echo y > y)`;
const worktree = (at) =>
  `git worktree add -q ${at}; echo mine > ${at}/src/app.ts; git -C ${at} add -A; echo new > ${at}/new`;
const PRUNE = "git reflog expire --expire=now --all; git gc -q --prune=now";
const script = (line) => `echo "require('child_process').execSync('${line}')" > ../run.js`;

test.each([
  ["rm notes.txt; cp -f README.md src/app.ts; mv lib/util.ts README.md", WORK],
  ["echo x > notes.txt && sed -i s/mine/x/ src/app.ts", WORK],
  ["sed -i.bak s/mine/x/ src/app.ts", `${WORK}; echo old > src/app.ts.bak`],
  ["cp --parents src/app.ts lib", "mkdir lib/src; echo mine > lib/src/app.ts"],
  ['for f in src/*.ts notes.txt; do mv "$f" one; done', WORK],
  ["node ../run.js", `${WORK}; ${script("rm -r src notes.txt; echo x > README.md")}`],
  ["rm -rf .claude/worktrees", worktree(".claude/worktrees/a")],
  ["rm -rf data", clone("data/dep")],
  ["rm -r src/bare.git data", "mkdir data; git clone -q --bare . src/bare.git; cp -r src/bare.git data"],
  ["chmod -R go= src; chmod 444 README.md", ""],
  ["rm -rf src/dep/.git", clone("src/dep")],
  ["rm -rf src", clone("src/dep")],
  ["git checkout --theirs .", `${CONFLICT}; echo mine > lib/util.ts`],
  ["git checkout --ours -- src/app.ts", WORK],
  ["git merge --abort", `${CONFLICT}; echo resolved > src/app.ts; git add src`],
  ["git add -A && git commit -qm merged", CONFLICT],
  ["git submodule update --force", SUBMODULE],
  ["git submodule deinit -f vendor/lib", SUBMODULE],
  ["git rm -qf vendor/lib", SUBMODULE],
  ["git checkout -q topic", IGNORED],
  ["git merge -q topic", IGNORED],
  ["git checkout topic -- data/x", IGNORED],
  ["git checkout --recurse-submodules -- vendor", SUBMODULE],
  ["git restore vendor/lib", `${SUBMODULE}; git config submodule.recurse true`],
  ["for i in $(seq 3); do git stash drop; done", STASHES],
  ["git stash drop 'stash@{1}'", STASHES, "git gc -q --prune=now"],
  ["git add notes.txt && git rm -f notes.txt", WORK],
  ["git reset HEAD~1 && git checkout -- src/app.ts", `${WORK}; git commit -qam mine`, PRUNE],
  ["git tag -d keep && git branch -D topic", `${TOPIC}; git tag -am keep keep topic`, PRUNE],
  ["git branch -f topic main", TOPIC, PRUNE],
  ["git reset -q", `${WORK}; git add -A; echo later > src/app.ts`, PRUNE],
  ["mv ../notes src/ && rm -r src", "mkdir ../notes; echo n > ../notes/n"],
  ["find src \\( -empty -o -name '*.txt' \\) -delete", "echo n > src/n.txt"],
  ["rm -rf data", "mkdir -p data/db; echo rows > data/db/x; ln -s db data/link"],
  ["rm -rf src notes.txt", `${WORK}; rm -rf .git; mkdir .rulesmith`],
  ["rm ../notes/n; echo x > ../notes/m", "mkdir ../notes; echo n > ../notes/n; echo m > ../notes/m"],
  ["git worktree remove --force ../tree", worktree("../tree")],
  ["git worktree remove ../tree", "git worktree add -q ../tree; mkdir ../tree/data; echo x > ../tree/data/x"],
  ["cd ../tree && node ../run.js", `${worktree("../tree")}; ${script("rm new")}`],
  // Git's own settings, which must change no byte and hide no change.
  [
    "rm src/a.txt src/b.txt",
    `printf '* text=auto eol=lf ident filter=lfs\\n' > .gitattributes; printf 'a\\r\\n$Id: x $\\n' | tee src/a.txt > src/b.txt
     git config --global core.autocrlf true; git config --global filter.lfs.clean 'tr a-z A-Z'`,
  ],
  [
    "node ../run.js",
    `git update-index --assume-unchanged src/app.ts; ${WORK}; git config --global core.ignoreStat true; ${script("rm src/app.ts")}`,
  ],
  [
    "git switch -q topic && rm src/app.ts",
    `git switch -qc topic; echo 2 > lib/util.ts; git commit -qam x; git switch -q -; git sparse-checkout set src; ${WORK}`,
  ],
  ["git rm -rqf src", `rm -rf .git; git init -q; ${WORK}; git add -A`],
  ["node ../run.js", `mkdir dist; echo x > dist/kept; git add -f dist; ${script("rm dist/kept")}`],
  ["rm notes.txt; mkdir notes.txt; touch notes.txt/x; rm -r src; ln -s lib src", WORK],
  ["rm -r src", `cd src; touch "$(printf 'caf\\351')" "$(printf 'a\\nb')" './-"x"*' __proto__ 日本 ':(top)y'`],
  ["node ../run.js", `${WORK}; ${TOPIC}; git add src; git stash -q; ${script("rm -rf .git src")}`],
  ["node ../run.js", `${WORK}; mkdir -p .rulesmith/runtime; ${script("git clean -xfdq; git reset -q --hard")}`],
])("undo takes back `%s`, after %s", async (command, setUp, later = "") => {
  const place = agentIn(setUp);
  const state = () => stateOf(place, "../tree", "../notes");
  const before = state();
  expect(await place.agent(command)).toMatchObject({ verdict: "pass" });
  expect(state()).not.toEqual(before);
  if (later) place.sh(later);
  const isWork = !/^git (reset -q|add -A)/.test(command);
  place.undo("last", ...(isWork ? [] : ["--all"]));
  expect(state()).toEqual(before);
  if (later) place.git("fsck", "--strict");
});

test("undo takes back a Write, a patch's deletion through MCP, a skill's command, and ExitWorktree", async () => {
  const place = agentIn(`${WORK}; ${worktree(".claude/worktrees/a")}`);
  const before = stateOf(place);
  const tree = path.join(place.project, ".claude/worktrees/a");
  const calls = [
    [
      { tool_name: "Write", tool_input: { file_path: "src/app.ts", content: "x" } },
      () => place.write({ "src/app.ts": "x" }),
    ],
    [{ tool_name: "mcp__ide__tidy", tool_input: {} }, () => fs.rmSync(path.join(place.project, "notes.txt"))],
    [{ tool_name: "Skill", tool_input: { skill: "tidy" } }, () => fs.rmSync(path.join(place.project, "notes.txt"))],
    [
      { tool_name: "ExitWorktree", tool_input: { action: "remove", discard_changes: true }, cwd: tree },
      () => place.sh("git worktree remove --force .claude/worktrees/a; git branch -D a"),
    ],
  ];
  for (const [call, act] of calls) {
    expect(await place.agent(call, { act })).toMatchObject({ verdict: "pass" });
    place.undo(place.undo()[0].id);
    expect(stateOf(place)).toEqual(before);
  }
});

const BIG = (file) => `dd if=/dev/zero of=${file} bs=1024 count=1 seek=30000`;
const TREE = "echo A=1 > .env; git worktree add -q --detach ../tree; cp .env ../tree";

test.each([
  [
    `mkdir data dist; echo A=1 | tee src/.env > dist/.env; ${BIG("data/db")}; ${BIG("dist/app")}; ${BIG("lib/video")}; ${BIG("film")}
     git add lib; git commit -qm video; ${TREE}`,
    {
      "rm -rf src": "src/.env is a secret",
      "rm -rf data": "data/db is larger than 25 MB",
      "echo > data/db": "data/db is larger than 25 MB",
      "rm film": "film is larger than 25 MB",
      "git stash -a && git stash drop": "secret|larger",
      "rm -rf dist lib": "",
      "echo >> data/db; mv film film2": "",
      "find . -type f -mmin -5 -size -1k -delete": "",
      "git worktree remove -f tree": "",
    },
  ],
  [
    `${TREE}; echo B=2 >> ../tree/.env; git stash -qa; git switch -qc topic; touch id_rsa; git add -A; git commit -qm x; git switch -q -
     mkdir data; cd data; seq 5001 | xargs touch`,
    {
      "git worktree remove ../tree": "tree/.env is a secret",
      "git stash drop": "includes .env",
      "git branch -D topic": "includes id_rsa",
      "rm -r data": "more than 5000 files",
      "rm data/*": "more than 5000 files",
    },
  ],
  [
    `echo A=1 > .env; git add -f .env; git commit -qm env; git branch old; git rm -q --cached .env; git commit -qm out`,
    { "git switch old": ".env", "git merge old; git switch -c new; git reset old": "" },
  ],
  [`${WORK}; echo junk > .git/index`, { "find . -name '*.txt' -delete": "git" }],
])("what cannot be saved is asked about, after %s", async (setUp, cases) => {
  const place = agentIn(setUp);
  for (const [command, cause] of Object.entries(cases)) {
    const expected = cause ? { verdict: "ask", reason: expect.stringMatching(cause) } : { verdict: "pass" };
    expect(await place.before(command), command).toMatchObject(expected);
  }
});

test("ExitWorktree asks before it takes the only copy of a secret", async () => {
  const place = agentIn(`${TREE}; echo B=2 >> ../tree/.env`);
  const call = { tool_name: "ExitWorktree", tool_input: { action: "remove" }, cwd: path.join(place.home, "tree") };
  expect(await place.before(call)).toMatchObject({ verdict: "ask", reason: expect.stringContaining(".env") });
});

test.each([
  'git mv README.md "$(a)/$(b)"',
  "echo x > /$(a)/$(b)",
  "echo x > /proc/version",
  "cp README.md /sys/kernel/*",
])("%s saves none of the machine's files", async (command) => {
  const decision = await judgeIn(agentIn(), command);
  const outside = reachOf(decision, decision.context).touched.filter((file) => !file.endsWith("/README.md"));
  expect(outside).toEqual([]);
});
