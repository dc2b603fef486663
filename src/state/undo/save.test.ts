import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { judgeIn } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";
import { KEPT_DAYS, SAVE_REFS } from "./format.ts";
import { planSaves } from "./plan.ts";
import { saveForUndo } from "./save.ts";
import { writeSave } from "./write.ts";

const FILES = { ".gitignore": ".env\ndist\n", "src/app.ts": "1\n", "lib/util.ts": "1\n" };

/** Runs set-up steps, each a harmless shell line. */
function project(...steps) {
  const place = scratch(FILES);
  for (const step of steps) expect(place.run("sh", ["-ec", step]).status, step).toBe(0);
  return place;
}

/** What would be saved for a command, or why it is asked about. */
async function fate(place, command) {
  const { findings, saves, context } = await judgeIn(place, command);
  if (findings[0]) return `${findings[0].verdict}: ${findings[0].reason.replace(/.*for undo: /, "")}`;
  return planSaves({ kind: "several", losses: saves.map(({ loss }) => loss) }, context)
    .flatMap(({ trees, stashes, branches }) => [
      ...trees.flatMap(({ files }) => files.filter((file) => !file.unchanged).map((file) => file.path)),
      ...trees.flatMap(({ keepsHead }) => (keepsHead ? "HEAD" : [])),
      ...stashes.map(({ message }) => message.replace("On feature: ", "stash ")),
      ...branches.map(({ name }) => `branch ${name}`),
    ])
    .join(", ");
}

const EDIT = "echo 2 > src/app.ts";
const TOPIC = "git switch -qc topic; git commit -qm x --allow-empty; git switch -q -";
const STASHES = "for n in old new; do echo $n > src/app.ts; git stash -qm $n; done";
const CLONE = "git clone -q ../../origin.git src/dep";
const TREE = "echo A=1 > .env; git worktree add -q --detach ../tree; cp .env ../tree";
const secret = (file) => `ask: it includes ${file}, and a secret file is never saved`;

test.each([
  ["git checkout -- lib", EDIT, ""],
  ["git checkout -- src", `${EDIT}; touch src/new.ts`, "src/app.ts"],
  ["git checkout -- src/app.ts", `git update-index --assume-unchanged src/app.ts; ${EDIT}`, "src/app.ts"],
  ["git checkout main -- src", "git rm -q --cached src/app.ts; git commit -qm x", "src/app.ts"],
  ["git diff --name-only | xargs git checkout --", EDIT, "src/app.ts"],
  ["git diff --name-only | xargs git checkout", EDIT, "src/app.ts"],
  ["git restore src", "rm src/app.ts; mkdir src/app.ts; touch src/app.ts/x", expect.stringMatching(/^ask: a folder/)],
  ["git mv src/app.ts lib/ && git rm -f lib/app.ts", EDIT, "src/app.ts"],

  ["rm -rf lib dist nothing", `${EDIT}; mkdir dist; touch dist/.env`, ""],
  ["rm -rf web", "mkdir -p web/node_modules/a; touch web/node_modules/a/b web/c", "web/c"],
  ["rm -rf link", "ln -s src link; touch src/new.ts", "link"],
  ["rm -rf s*/", EDIT, "src/app.ts"],
  ['rm -rf src/"$NAME".ts', EDIT, "src/app.ts"],
  ["mv src lib/ && mv lib x && rm -rf x/src", `${EDIT}; touch lib/new.ts`, "src/app.ts"],
  ["cp -r src x && rm -rf x", EDIT, ""],
  ["find . -type f -mmin -5 -size -1k -delete", `${EDIT}; touch .env`, "src/app.ts"],
  ["rm -rf src", "touch src/.env", secret("src/.env")],
  ["rm -rf src", "touch src/server.key", secret("src/server.key")],
  ["rm -rf src", "dd if=/dev/zero of=src/big bs=1024 count=1 seek=30000", "ask: it is larger than 25 MB"],
  ["rm -rf src", "cd src; seq 5001 | xargs touch", "ask: it is more than 5000 files"],
  ["rm -rf src", CLONE, ""],
  ["rm -rf src/dep", `${CLONE}; touch src/dep/new`, expect.stringMatching(/^ask: src\/dep is a repository/)],
  ["rm -rf src", `${CLONE}; git -C src/dep commit -qm x --allow-empty`, expect.stringMatching(/^ask: src\/dep is/)],

  ["git stash drop", STASHES, "stash new"],
  ["git stash drop 'stash@{1}'", STASHES, "stash old"],
  ["git stash pop && git stash drop", STASHES, "stash new, stash old"],
  ['git stash drop "$ENTRY"', STASHES, "stash new, stash old"],
  ["git stash && git stash drop", `${STASHES}; ${EDIT}`, "src/app.ts, stash new"],
  ["git stash drop", "touch .env; git stash -qa", secret(".env")],
  ["git stash -a && git stash drop", "touch .env", secret(".env")],

  ["git branch -D topic", "git branch topic", ""],
  ["git branch -D topic", `${TOPIC}; git branch copy topic`, ""],
  ["git branch -D topic; git branch -D copy", `${TOPIC}; git branch copy topic`, "branch copy"],
  ["git branch -df topic", `${TOPIC}; git push -q origin topic`, "branch topic"],
  ["git branch -m topic x && git branch -D x", TOPIC, "branch topic"],
  ["git branch | grep top | xargs git branch -D", TOPIC, "branch topic"],
  ["git switch -c x && git commit -am x && git switch - && git branch -D x", EDIT, "src/app.ts"],
  ["git switch main && git branch -D feature", "touch .env; git add -f .env; git commit -qm x", secret(".env")],

  ["git worktree remove -f tree", TREE, ""],
  ["git worktree remove -f ../tree", `${TREE}; git -C ../tree commit -qm x --allow-empty`, "HEAD"],
  ["git worktree remove -f ../tree", `${TREE}; echo B=2 >> ../tree/.env`, expect.stringMatching(/^ask: .*tree\/.env/)],
])("%s, after %s", async (command, setUp, expected) => {
  expect(await fate(project(setUp), command)).toEqual(expected);
});

const savesIn = (place) => place.git("for-each-ref", "--format=%(refname)", SAVE_REFS).split("\n").filter(Boolean);

test("a save that fails becomes a question", async () => {
  const place = project(EDIT, "touch .git/refs/rulesmith");
  const { context, ...decision } = await judgeIn(place, "git restore src/app.ts");
  expect(decision.verdict).toBe("pass");
  expect(saveForUndo(decision, context)).toMatchObject({ verdict: "ask", saves: [] });
});

test("a tracked secret stays out of the save of its folder", async () => {
  const place = project("echo hush > src/prod.env; git add -A; git commit -qm x", EDIT);
  const { context, ...decision } = await judgeIn(place, "rm -rf src");
  saveForUndo(decision, context);
  const objects = place.git("rev-list", "--objects", ...savesIn(place));
  expect(objects).toContain("app.ts");
  expect(objects).not.toContain(place.git("rev-parse", "HEAD:src/prod.env"));
});

test("a new save removes those that have expired", async () => {
  const place = project(EDIT);
  const save = async (daysAgo) => {
    const { context, saves } = await judgeIn(place, "git restore src");
    return writeSave(planSaves(saves[0].loss, context)[0], [], context.workspace, Date.now() - daysAgo * 86_400_000);
  };
  await save(KEPT_DAYS + 1);
  const kept = [await save(KEPT_DAYS - 1), await save(0)];
  expect(savesIn(place)).toEqual(kept);
});

test("outside git, deleting in the project passes", async () => {
  const place = project(EDIT);
  fs.renameSync(path.join(place.project, ".git"), path.join(place.project, ".rulesmith"));
  expect(await fate(place, "rm -rf src")).toBe("");
});
