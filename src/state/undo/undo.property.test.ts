import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeIn } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { restore } from "./restore.ts";
import { saveForUndo } from "./save.ts";
import { listSaves } from "./store.ts";

const TRACKED = ["work/a.txt", "work/deep/é 日本.txt", 'work/"odd\\\nname*', "work/-b.bin"];
const UNTRACKED = ["work/new.txt", "work/deep/er/new.bin"];

const content = fc.oneof(
  fc.uint8Array({ maxLength: 300 }).map((bytes) => Buffer.from(bytes)),
  fc.constantFrom("crlf\r\nand lf\n", "\uFEFFlower case\n", "data 3\ndone\n").map((text) => Buffer.from(text)),
);
const write = fc.record({ content, mode: fc.constantFrom(0o644, 0o755, 0o600) });
const change = fc.oneof(
  { weight: 5, arbitrary: write },
  { weight: 1, arbitrary: fc.constant({ link: "../nowhere" }) },
  { weight: 1, arbitrary: fc.constant({}) },
);
const step = fc.record({ file: fc.constantFrom(...TRACKED, ...UNTRACKED), change, stage: fc.boolean() });
/** The last step leaves work that every command discards. */
const work = fc
  .tuple(fc.array(step, { maxLength: 6 }), write)
  .map(([steps, last]) => [...steps, { file: TRACKED[0], change: last, stage: false }]);

/** Line endings and a filter that would both change bytes on their way into git. */
function project() {
  const place = scratch(Object.fromEntries(TRACKED.map((file) => [file, "COMMITTED\n"])));
  const config = '[core]\nautocrlf = input\n[filter "upper"]\nclean = tr a-z A-Z\n';
  fs.appendFileSync(path.join(place.project, ".git/config"), config);
  place.write({ ".git/info/attributes": "*.txt filter=upper\n" });
  return place;
}

function perform(place, top, steps) {
  for (const { file, change, stage } of steps) {
    const target = path.join(top, file);
    fs.rmSync(target, { force: true });
    fs.mkdirSync(path.dirname(target), { recursive: true });
    if (change.link) fs.symlinkSync(change.link, target);
    if (change.content) fs.writeFileSync(target, change.content, { mode: change.mode });
    if (stage) place.git("-C", top, "update-index", "--add", "--remove", "--", file);
  }
}

const GIT_STATE = `git ls-files --stage; git symbolic-ref HEAD
git for-each-ref refs/heads; git stash list --format="%H %gs"`;

function snapshot(place, top) {
  const files = [...TRACKED, ...UNTRACKED].map((file) => {
    const target = path.join(top, file);
    const stats = fs.lstatSync(target, { throwIfNoEntry: false });
    const bytes = stats && (stats.isSymbolicLink() ? fs.readlinkSync(target) : fs.readFileSync(target, "hex"));
    return { file, mode: stats?.mode, bytes };
  });
  const cwd = fs.existsSync(top) ? top : place.project;
  return { files, git: place.run("sh", ["-c", GIT_STATE], { cwd }).stdout };
}

const stash = (place) => place.git("stash", "-u");
const commitOnBranch = (place) => {
  for (const words of ["switch -c doomed", "add -A", "commit -m Work", "switch feature"])
    place.git(...words.split(" "));
};

test.each([
  { command: "git checkout -- work" },
  { command: "git checkout HEAD work" },
  { command: "cd work && git restore --staged --worktree ." },
  { command: "git restore -- $(git diff --name-only -- work/a.txt)" },
  { command: "git rm -rf work" },
  { command: "rm -rf work" },
  { command: "mv work moved && rm -r moved" },
  { command: "git stash -u && git stash drop" },
  { command: "git stash drop", prepare: stash },
  { command: "git stash clear", prepare: stash },
  {
    command: "git stash pop && git checkout HEAD -- work && git reset -q && rm -rf work && git restore work",
    prepare: stash,
  },
  { command: "git branch -D doomed", prepare: commitOnBranch },
  { command: "git worktree remove --force ../tree", worktree: "../tree" },
])("undo brings back what `$command` discards", async ({ command, prepare, worktree }) => {
  await fc.assert(
    fc.asyncProperty(work, async (steps) => {
      const place = project();
      const top = path.resolve(place.project, worktree ?? ".");
      if (worktree) place.git("worktree", "add", top);
      perform(place, top, steps);
      prepare?.(place);
      const before = snapshot(place, top);

      const { context, ...decision } = await judgeIn(place, command);
      expect(saveForUndo(decision, context).findings).toEqual([]);
      expect(snapshot(place, top)).toEqual(before);
      place.run("sh", ["-c", command]);
      fc.pre(JSON.stringify(snapshot(place, top)) !== JSON.stringify(before));

      const later = (await judgeIn(place, "true")).context;
      const git = findGitRepo(place.project, later.workspace);
      restore(git, listSaves(git, later.workspace)[0], later);
      expect(snapshot(place, top)).toEqual(before);
    }),
    { seed: 11, numRuns: 5, endOnFailure: true },
  );
});
