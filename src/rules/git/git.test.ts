import path from "node:path";
import { describe, expect, test } from "vitest";
import { judgeIn, lines } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";

const FILES = { ".gitignore": ".env\n", ".env": "TOKEN=x\n", "src/app.ts": "1\n", "src/gone.ts": "1\n" };

function project(branch) {
  const place = scratch(FILES, { branch });
  place.git("tag", "v1");
  place.git("branch", "topic");
  place.git("config", "alias.ship", "push origin HEAD:main");
  place.git("config", "alias.nuke", "!git add -A && git reset --hard");
  place.git("config", "alias.co", "checkout");
  place.git("config", "alias.loop", "round");
  place.git("config", "alias.round", "loop");
  place.git("worktree", "add", "-qb", "master", "../on-master");
  place.git("worktree", "add", "-qb", "side", path.join(place.env.TMPDIR, "side"));
  place.git("clone", "-q", place.origin, path.join(place.env.TMPDIR, "clone"));
  place.run("rm", ["src/gone.ts"]);
  return place;
}

const ON_FEATURE = {
  "deny git/protected-push": `
    git push origin heads/main
    git push origin :main
    git push origin topic main
    git push --force-with-lease origin main
    git push origin 'refs/heads/*:refs/heads/*'
    git push origin :
    git push --repo origin --branches
    git push "$REMOTE" main
    git push origin "$SHA":main
    git ship
    git -C src ship
    git co main && git push
    git checkout - && git push
    git switch topic && git switch - && git switch main; git push origin @
    git switch main && git push origin "$(git branch --show-current)"
    git checkout main && git push origin $(git rev-parse --abbrev-ref HEAD)
    git branch -M main && git push -u origin HEAD
    git rebase origin/main main && git push --force-with-lease
    gh pr merge --squash --delete-branch && git push
    cd ../on-master && git push
    git --git-dir=../on-master/.git push
    git worktree add ../new main && git -C ../new push
    git clone https://example.com/app.git ../app && cd ../app && git push
    cd $TMPDIR/clone && git push
    git -c push.default=matching push
    git -c remote.origin.push=HEAD:refs/heads/main push
    git config push.default upstream && git switch -c x origin/main && git push
    git subtree push --prefix src origin main`,
  "ask git/protected-push": `
    git push origin HEAD:"$TARGET"
    git push origin "ma$REST"
    git switch "$BRANCH" && git push
    cd "$DIR" && git push
    ./checkout.sh && cd ../not-there-yet && git push`,
  "deny git/force-push": `
    git push --force-with-lease --force
    git push origin +HEAD:topic
    git -c remote.origin.push=+HEAD push`,
  "deny git/reset-hard": `
    git reset --har
    git nuke
    git -c alias.x='reset "--hard"' x
    git --work-tree=$HOME/project -C $TMPDIR/clone reset --hard
    cd "$DIR" && git reset --hard
    (cd $TMPDIR/clone && git status) && git reset --hard`,
  "deny git/discard-all": `
    git checkout main -- .
    git checkout -- '*'
    git restore -s HEAD~1 ./
    git restore -- ':!README.md'
    cd src && git restore ..
    git restore "$(git rev-parse --show-toplevel)"
    git checkout -fq`,
  "deny git/skip-hooks": `
    export HUSKY=0; git commit -m x
    env LEFTHOOK=0 git push
    git commit --no-veri -m x
    git merge --no-verify topic
    git -c core.hookspath= commit -m x
    GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=/x git commit -m x
    git -C $TMPDIR/side commit -nm x`,
  "ask git/destroy-history": `
    git -c gc.pruneExpire=now gc
    git gc --aggressive --prune=all
    git -C $TMPDIR/side reflog expire --all
    git-filter-repo --path src`,
  "deny secrets/read": `
    git show HEAD:.env
    git show :.env
    git -C src show main:../.env
    git cat-file -p HEAD:.env
    git diff main -- .env
    git diff --stat -p .env
    git log -p --all -- .env
    git log -L1,5:.env
    git blame -L 1,2 .env
    git grep -h TOKEN -- .env`,
  "ask secrets/overwrite": `
    git checkout main -- .env
    git rm -f .env`,
  pass: `
    git push origin main:topic
    git push origin main:refs/for/main
    git push origin HEAD:refs/tags/main
    git push origin tag main
    git push origin "$SHA":refs/heads/topic
    git push origin "fix/$NAME"
    git push "$REMOTE" HEAD
    git push -o main origin
    git push --force --no-force
    git push --help
    git reset --hard -h
    git push origin "$(git symbolic-ref --short HEAD)"
    git push origin 'refs/tags/*'
    git checkout main && git pull && git checkout - && git push
    git checkout main -- src/app.ts && git push
    git checkout main src/app.ts && git push
    git switch -c x origin/main && git push -u origin HEAD
    git -C ../on-master switch topic && git push
    git -C ../on-master status && git push
    cd "$DIR" && git switch -c fix && git push -u origin HEAD
    ssh build git push origin main
    git loop
    cd $(mktemp -d) && git init -q && git commit -nm x && git reset --hard && git clean -fd && git branch -D x
    cd $TMPDIR && git init --bare r.git && git clone r.git c && cd c && git push -f origin main
    git -C $TMPDIR/clone filter-repo --force
    git -C $TMPDIR/side checkout -f
    git worktree add $TMPDIR/w && git -C $TMPDIR/w reset --hard && git worktree remove -f $TMPDIR/w
    git reset --hard --soft
    git checkout -f -- src/app.ts
    cd src && git checkout .
    git checkout "$BRANCH"
    git commit -m -n
    git commit -uno -m x
    git commit --no-verify --verify -m x
    git merge -n topic
    HUSKY=0 git status
    git config core.hooksPath
    git gc --prune=2.weeks.ago
    git rm -r .
    git mv src lib
    git log --oneline -- .env
    git diff --stat .env
    git diff -- . ':!.env'
    git show HEAD:.env.example
    git grep .env
    git grep -l TOKEN -- .env
    git check-ignore .env`,
};

const ON_MAIN = {
  "deny git/protected-push": `
    git push --follow-tags
    git branch fix && git push
    git checkout src/app.ts && git push
    git checkout src/gone.ts && git push
    git switch -c fix && git switch - && git push
    git worktree add -b fix ../fix && git push`,
  "ask deploy/unnamed-target": "git push heroku main",
  pass: `
    git push origin v1
    git tag v2 && git push origin v2
    git checkout topic && git push
    git checkout --track origin/fix && git push
    git fetch && git checkout yet-to-be-fetched && git push
    git checkout v1 && git push
    git branch -m fix && git push -u origin HEAD
    git stash branch fix && git push -u origin HEAD
    gh pr checkout 12 && git push
    b=fix/x; git switch -c $b && git push -u origin "$(git branch --show-current)"
    git worktree add -b fix ../fix && cd ../fix && git push -u origin HEAD`,
};

describe.each([
  ["feature", ON_FEATURE],
  ["main", ON_MAIN],
])("on %s", (branch, table) => {
  const place = project(branch);
  const cases = Object.entries(table).flatMap(([outcome, text]) => lines(text).map((command) => [outcome, command]));
  test.each(cases)("%s: %s", async (outcome, command) => {
    expect((await judgeIn(place, command)).outcome).toBe(outcome);
  });
});

test("protects the remote's default branch, unless the policy lists its own", async () => {
  const place = scratch();
  place.git("push", "-q", "origin", "main:trunk");
  place.git("remote", "set-head", "origin", "trunk");
  place.git("tag", "release/1");
  const verdicts = (...names) =>
    Promise.all(names.map(async (name) => (await judgeIn(place, `git push origin ${name}`)).verdict));
  expect(await verdicts("trunk", "release/2", '"release/$V"')).toEqual(["deny", "pass", "pass"]);
  place.write({ ".rulesmith/policy.yaml": 'version: 1\nprotected_branches: ["release/*"]\n' });
  expect(await verdicts("trunk", "release/1", "release/2", '"release/$V"')).toEqual(["pass", "pass", "deny", "ask"]);
});

test("restoring a folder writes only the files in it that differ", async () => {
  const place = scratch({ "src/a.ts": "1", "src/b.ts": "1" });
  place.write({ "src/b.ts": "2" });
  const { calls } = await judgeIn(place, "git restore src");
  expect(calls[0].files).toEqual([{ access: "write", path: path.join(place.project, "src/b.ts") }]);
});

test("a rebase that is continued returns to its branch", async () => {
  const place = scratch({}, { branch: "main" });
  place.run("git", ["rebase", "--root", "--exec", "false"]);
  expect((await judgeIn(place, "git push")).verdict).toBe("pass");
  expect((await judgeIn(place, "git rebase --continue && git push")).verdict).toBe("deny");
});

const quiet = project("feature");

test.each(
  lines(`
  git push origin main
  git push
  git status && git diff && git log -p src/app.ts
  git add src/app.ts README.md
  git fetch && git switch -c fix
  git stash drop
  git branch -D not-there
  rm -rf node_modules dist`),
)("starts no git for: %s", async (command) => {
  expect((await judgeIn(quiet, command)).started).toEqual([]);
});

test("follows the branch to the end of a long line", async () => {
  const steps = Array.from({ length: 3000 }, (_, index) => `git switch -c b${index} && git push`);
  const { findings } = await judgeIn(quiet, [...steps, "git switch main && git push"].join("\n"));
  expect(findings.map(({ rule }) => rule)).toEqual(["git/protected-push"]);
});
