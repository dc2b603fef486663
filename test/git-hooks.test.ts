import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { snapshot } from "./support/installed.ts";
import { scratch } from "./support/scratch.ts";

const RECORD = 'echo "$1" > ../seen; cat >> ../seen';

/** Each writes a pre-push hook that records its first argument and its input. */
const EXISTING = {
  "a shell script that ends in exit": (place) =>
    place.write({ ".git/hooks/pre-push": `#!/bin/bash -eu\n${RECORD}\nexit 0\n` }),
  "a Node script": (place) =>
    place.write({
      ".git/hooks/pre-push": `#!/usr/bin/env node\nconst fs = require("fs");\nfs.writeFileSync("../seen", process.argv[2] + "\\n" + fs.readFileSync(0));\n`,
    }),
  "a link to a committed script": (place) => {
    place.write({ "tools/check": `#!/bin/sh\n${RECORD}\n` });
    fs.symlinkSync("../../tools/check", path.join(place.project, ".git/hooks/pre-push"));
  },
  "a folder of the project's": (place) => {
    place.write({ ".githooks/pre-push": `#!/bin/sh\n${RECORD}\n` });
    place.git("config", "core.hooksPath", ".githooks");
  },
  "husky's layout": (place) => {
    const relay = '#!/bin/sh\ns="$(dirname "$0")/../$(basename "$0")"\n[ ! -f "$s" ] || sh -e "$s" "$@"\n';
    place.write({ ".husky/_/pre-push": relay, ".husky/_/pre-commit": relay, ".husky/pre-push": RECORD });
    place.git("config", "core.hooksPath", ".husky/_");
  },
};

test.each(Object.keys(EXISTING))("pre-push refuses a protected branch beside %s", (kind) => {
  const place = scratch();
  place.git("commit", "-qm", "Work", "--allow-empty");
  EXISTING[kind](place);
  const before = snapshot(place.project);
  expect(place.rulesmith(["init", "--git-hooks"]).status).toBe(0);
  expect(place.rulesmith(["init"]).stdout).toContain("up to date");

  expect(place.run("git", ["push", "origin", "HEAD:main"])).toMatchObject({ status: 1 });
  expect(place.git("rev-parse", "origin/main")).toBe(place.git("rev-parse", "main"));
  place.git("push", "origin", "feature");
  expect(place.read("../seen")).toMatch(/^origin\nrefs\/heads\/feature \w+ refs\/heads\/feature 0+\n$/);
  place.git("push", "origin", "feature");
  expect(place.read("../seen")).toBe("origin\n");

  place.rulesmith(["uninstall"]);
  expect(snapshot(place.project)).toEqual(before);
});

test("pre-commit refuses a secret, and stands aside in a branch from before the install", () => {
  const place = scratch();
  place.rulesmith(["init", "--git-hooks"]);
  place.git("add", "-A");
  place.git("commit", "-qm", "Add Guard");
  place.write({ ".env": "A=1\n" });
  place.git("add", ".env");
  expect(place.run("git", ["commit", "-m", "Oops"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(".env"),
  });
  place.git("switch", "-q", "main");
  expect(place.run("git", ["commit", "-m", "Unguarded"]).status).toBe(0);
});

test("hooks that other repositories share are left alone", () => {
  const place = scratch();
  place.git("config", "--global", "core.hooksPath", path.join(place.home, "hooks"));
  const before = snapshot(place.home);
  expect(place.rulesmith(["init", "--git-hooks"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("core.hooksPath"),
  });
  expect(snapshot(place.home)).toEqual(before);
});

test("a hook that was set aside is never replaced, and comes back even if nothing calls it", () => {
  const HOOK = ".git/hooks/pre-push";
  const place = scratch();
  place.write({ [HOOK]: "#!/usr/bin/env node\n// first\n" });
  const before = snapshot(place.project);
  place.rulesmith(["init", "--git-hooks"]);
  place.write({ [HOOK]: "#!/usr/bin/env node\n// second\n" });
  expect(place.rulesmith(["init"])).toMatchObject({ status: 1, stderr: expect.stringContaining("an earlier hook") });
  fs.rmSync(path.join(place.project, HOOK));
  place.rulesmith(["uninstall"]);
  expect(snapshot(place.project)).toEqual(before);
});

test("a link that leads nowhere on this branch is kept, and not written through", () => {
  const place = scratch();
  const hook = path.join(place.project, ".git/hooks/pre-push");
  fs.symlinkSync("../../check", hook);
  place.rulesmith(["init", "--git-hooks"]);
  place.rulesmith(["uninstall"]);
  expect([place.has("check"), fs.readlinkSync(hook)]).toEqual([false, "../../check"]);
});

test("two projects in one checkout each keep their check", () => {
  const place = scratch({ "a/.rulesmith/policy.yaml": "version: 1\n", "b/.rulesmith/policy.yaml": "version: 1\n" });
  const [a, b] = ["a", "b"].map((name) => ({ cwd: path.join(place.project, name) }));
  const checked = () => place.read(".git/hooks/pre-commit").match(/(?<=cd \S*\/)[ab]/g);
  place.rulesmith(["init", "--git-hooks"], a);
  place.rulesmith(["init", "--git-hooks"], b);
  expect(checked()).toEqual(["b", "a"]);
  place.rulesmith(["uninstall"], b);
  expect(checked()).toEqual(["a"]);
  place.rulesmith(["uninstall"], a);
  expect(place.has(".git/hooks/pre-commit")).toBe(false);
});
