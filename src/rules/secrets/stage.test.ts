import path from "node:path";
import { describe, expect, test } from "vitest";
import { judgeIn } from "../../../test/support/judge.ts";
import { scratch } from "../../../test/support/scratch.ts";

const FILES = { ".gitignore": ".env\n", ".env": "A=1\n", ".env.example": "A=\n", "src/app.ts": "1\n" };

function table(name, files, setUp, cases) {
  describe(name, () => {
    const place = scratch({ ...FILES, ...files });
    setUp(place);
    test.each(Object.entries(cases))("%s is stopped by %j", async (command, rules) => {
      const { findings } = await judgeIn(place, command);
      const own = findings.map(({ rule }) => rule).filter((rule) => rule !== "secrets/overwrite");
      expect([...new Set(own)].join()).toBe(rules);
    });
  });
}

table(
  "with an ignored secret",
  {},
  (place) => place.write({ "../new/.env": "A=1", "../tidy/.env": "A=1", "../tidy/.gitignore": ".env" }),
  {
    "git add -A && git commit -m x": "",
    "cp .env.example .env && git add .": "",
    "git add --force -A": "secrets/stage",
    "echo dist > .gitignore && git add -A": "secrets/stage",
    "rm .gitignore && git add -A": "secrets/stage",
    "printf 'dist\\n.env\\n' > .gitignore && git add -A": "",
    "echo dist > .gitignore && echo .env >> .gitignore && git add -A": "",
    "rm .gitignore && cp ../tidy/.gitignore . && git add -A": "",
    "echo dist >> .gitignore && git add -A": "",
    "git add -f '.en*'": "secrets/stage",
    "git update-index --add .env": "secrets/stage",
    "echo A=1 > src/.env.local && git add src": "secrets/stage",
    "echo A=1 > .env.local && git add src": "",
    "echo A=1 > .env.local && echo '.env*' >> .gitignore && git add -A": "",
    "cd ../new && git init && git add .": "secrets/stage",
    "cd ../tidy && git init && git add .": "",
  },
);

table("with a secret that is not ignored", {}, (place) => place.write({ "api/.env.local": "A=1\n" }), {
  "git add -A": "secrets/stage",
  "git add api/": "secrets/stage",
  "git add *": "secrets/stage",
  "cd src && git add -A": "secrets/stage",
  "cd src && git add .": "",
  "git add -u": "",
  "git add -A -- . ':!api/.env.local'": "",
  "git commit -am x": "",
  "echo .env.local >> .gitignore && git add -A": "",
  "echo dist >> .gitignore && git add -A": "secrets/stage",
  "mv api/.env.local /tmp/ && git add -A": "",
});

table("with a staged secret", {}, (place) => place.git("add", "-f", ".env"), {
  "git commit -m x": "secrets/commit",
  "git -C src commit --amend --no-edit": "secrets/commit",
  "git commit -m x src": "",
  "git commit -i -m x src": "secrets/commit",
  "git commit --dry-run": "",
  "git restore --staged .env && git commit -m x": "",
  "git rm --cached .env && git commit -am x": "",
  "git reset && git add src && git commit -m x": "",
  "git reset src && git commit -m x": "secrets/commit",
  "git reset --soft HEAD && git commit -m x": "secrets/commit",
});

table(
  "with a tracked secret that has changed",
  { "prod.env": "A=1\n" },
  (place) => place.write({ "prod.env": "A=2\n" }),
  {
    "git commit -m x": "",
    "git commit -am x": "secrets/commit",
    "git add -u": "secrets/stage",
    "git rm --cached prod.env && git commit -m 'Stop tracking it'": "",
    "git rm --cached prod.env && echo prod.env >> .gitignore && git add -A && git commit -m x": "",
  },
);

table("with a tracked secret that is gone", { "prod.env": "A=1\n" }, (place) => place.run("rm", ["prod.env"]), {
  "git add prod.env && git commit -m x": "",
  "git commit -am x": "",
});

test("a merge may bring in a secret that is in history already", async () => {
  const place = scratch();
  place.write({ "test/server.key": "key\n" });
  place.git("add", "-A");
  place.git("commit", "-qm", "Key");
  place.git("switch", "-q", "main");
  place.git("merge", "-q", "--no-ff", "--no-commit", "feature");
  expect((await judgeIn(place, "git commit --no-edit")).outcome).toBe("pass");
  place.write({ ".env": "A=1\n" });
  place.git("add", ".env");
  const { findings } = await judgeIn(place, "git commit --no-edit");
  expect(findings.map((finding) => finding.path)).toEqual([path.join(place.project, ".env")]);
});
