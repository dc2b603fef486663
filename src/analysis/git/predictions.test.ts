import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeIn } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";
import { predictAdd } from "./add.ts";
import { predictPush } from "./push.ts";

async function stateOfLast(place, command, cwd = place.project) {
  const { calls } = await judgeIn(place, command, { cwd });
  return calls.at(-1).git;
}

/** Every branch is ahead of the remote, which also has one that is gone here. */
function pushable() {
  const place = scratch();
  place.git("push", "-qu", "origin", "feature", "main:gone");
  place.git("commit", "-qm", "More", "--allow-empty");
  place.git("branch", "-f", "main");
  place.git("branch", "-u", "origin/main", "main");
  place.git("branch", "from-main");
  place.git("branch", "-u", "origin/main", "from-main");
  place.git("branch", "team/x");
  place.git("tag", "v1");
  return place;
}

/** The branches that git says it would reach, or undefined when it refuses the push. */
function realPush(place, command) {
  const { status, stdout } = place.run("sh", ["-c", command.replace(" push ", " push --dry-run --porcelain ")]);
  const branches = [...stdout.matchAll(/^(.)\t[^\t]*:refs\/heads\/([^\t]+)\t/gm)];
  return status === 0 ? [...new Set(branches.map(([, , name]) => name))].sort() : undefined;
}

const predicted = async (place, command) =>
  [...new Set(predictPush(await stateOfLast(place, command)).targets.map(({ branch }) => branch))].sort();

const SETTINGS = [
  ...["simple", "current", "upstream", "nothing"].map((mode) => `-c push.default=${mode}`),
  "-c remote.origin.push=HEAD:refs/heads/review",
  "-c remote.origin.push=refs/heads/feature:refs/heads/main",
  "-c 'remote.origin.push=refs/heads/*:refs/heads/mine/*'",
];
const ARGUMENTS = `
  |origin|origin HEAD|origin @|-u origin feature|origin from-main|origin refs/heads/from-main|origin heads/main|origin v1
  |origin tag v1|--tags|origin --tags feature|--follow-tags|origin HEAD:main|origin feature:heads/main|origin :gone
  |origin HEAD~0:refs/heads/new|origin v1:refs/tags/main|origin HEAD:refs/for/main|origin --delete gone|origin +feature
  |--all|--mirror|--prune origin 'refs/heads/*:refs/heads/*'|origin 'refs/heads/team/*:refs/heads/*'|origin origin/main
  |origin 'refs/heads/*' ^refs/heads/main|origin team/x main|--repo=origin|origin -- feature|--force-with-lease origin`
  .split("|")
  .map((words) => words.trim());

test.each(["feature", "main", "from-main"])("a push from %s lands where git says", async (branch) => {
  const place = pushable();
  place.git("switch", "-q", branch);
  let compared = 0;
  for (const command of SETTINGS.flatMap((setting) => ARGUMENTS.map((words) => `git ${setting} push ${words}`))) {
    // Guard takes a mirror to reach every branch, whatever the config says.
    const real = /origin.push=.*--mirror/.test(command) ? undefined : realPush(place, command);
    if (real === undefined) continue;
    compared++;
    expect(await predicted(place, command), command).toEqual(real);
  }
  expect(compared).toBeGreaterThan(150);
});

test("a push lands where git says after the earlier parts of its line", async () => {
  const steps = fc.constantFrom(
    "git switch main",
    "git checkout feature",
    "git checkout -",
    "git checkout README.md",
    "git checkout main README.md",
    "git checkout -b new origin/main",
    "git switch -c loose --no-track origin/main",
    "git checkout gone",
    "git branch -m renamed",
    "git branch -u origin/main",
    "git config push.default upstream",
    "git config push.default current",
    "git rebase feature from-main",
  );
  const place = pushable();
  const pristine = path.join(place.root, "pristine.git");
  const gitDir = path.join(place.project, ".git");
  fs.cpSync(gitDir, pristine, { recursive: true });
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(steps, { minLength: 1, maxLength: 5 }), async (before) => {
      fs.rmSync(gitDir, { recursive: true });
      fs.cpSync(pristine, gitDir, { recursive: true });
      const command = [...before, "git push origin"].join(" && ");
      const expected = await predicted(place, command);
      const real = realPush(place, command);
      if (real === undefined) return;
      compared++;
      expect(expected).toEqual(real);
    }),
    { seed: 7, numRuns: 80 },
  );
  expect(compared).toBeGreaterThan(30);
});

const ADDS = `-A|.|-u|-f .|-Af|--all src|src|src/new.ts|'*.ts'|'src/*'|:/|. ':!src'|':(glob)**/*.md'|-u src|-f logs|../README.md`;

test.each([".", "src"])("`git add` in %s stages what git says", async (folder) => {
  const place = scratch({ ".gitignore": "logs/\n*.tmp\n!keep.tmp\n", "src/old.ts": "1", "src/same.ts": "", gone: "1" });
  place.write({
    "README.md": "changed",
    "src/old.ts": "2",
    "src/new.ts": "",
    "src/src/deep é.md": "",
    "src/.gitignore": "local\n",
    "src/local": "",
    "logs/a.log": "",
    "a.tmp": "",
    "keep.tmp": "",
  });
  fs.rmSync(path.join(place.project, "gone"));
  const cwd = path.join(place.project, folder);
  let compared = 0;
  for (const words of ADDS.split("|")) {
    const { status, stdout } = place.run("sh", ["-c", `git add --dry-run ${words}`], { cwd });
    if (status !== 0) continue;
    compared++;
    const real = [...stdout.matchAll(/^add '(.*)'$/gm)].map(([, file]) => path.join(place.project, file));
    const state = await stateOfLast(place, `git add ${words}`, cwd);
    expect(predictAdd(state, () => true).sort(), words).toEqual(real.sort());
  }
  expect(compared).toBeGreaterThan(12);
});
