import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../test/support/scratch.ts";
import { openWorkspace } from "../open.ts";
import { readConfig } from "./config.ts";
import { findGitRepo, linkedWorktrees } from "./locate.ts";
import { currentBranch, defaultBranch, formerBranch, hasRef, listRefs } from "./refs.ts";

function open(place, folder = place.project, options = {}) {
  const workspace = openWorkspace(place.project, { env: place.env, ...options });
  return { workspace, git: findGitRepo(folder, workspace) };
}

const CONFIG = String.raw`
# a comment
[Alias] ; another
	Plain = log  --oneline   # trailing
	quoted = "!echo \"a # b\" ; c"
	long = one \
two
	escapes = a\tb\\c\n
	empty =
	名前 
[core] bare = false
[branch "Feature/日本語.x"]
	flag
	merge = refs/heads/é
[old.Style]
	key = "  kept  "
[include]
	path = more.inc
	path = ~/home.inc
	path = missing.inc
[includeIf "gitdir:~/project/"]
	path = inside.inc
[includeIf "gitdir/i:PROJECT/.git"]
	path = folded.inc
[includeIf "gitdir:~/other/"]
	path = outside.inc
[includeIf "onbranch:feat*"]
	path = branch.inc
`.replace("\t名前 \n", "");

test.each([
  ["as typed", CONFIG],
  ["with a BOM and CRLF", `\uFEFF${CONFIG.replaceAll("\n", "\r\n")}`],
])("reads config and its includes as git does, %s", (_, text) => {
  const place = scratch();
  const included = ["more", "home", "inside", "folded", "outside", "branch"];
  writeFiles(place.home, {
    ".gitconfig": text,
    ".config/git/config": "[push]\ndefault = current\n",
    ...Object.fromEntries(included.map((name) => [`${name}.inc`, `[from]\n${name} = yes\n`])),
  });
  const expected = place
    .run("git", ["config", "--list", "-z"])
    .stdout.split("\0")
    .filter((entry) => entry && !entry.startsWith("include"))
    .map((entry) => (entry.includes("\n") ? entry : `${entry}\ntrue`));
  const { git, workspace } = open(place);
  const read = readConfig(git, workspace).filter(([key]) => !key.startsWith("include"));
  expect(expected).toContain("from.inside\nyes");
  expect(read.map((entry) => entry.join("\n"))).toEqual(expected);
});

test("a config that includes itself ends", () => {
  const place = scratch();
  writeFiles(place.home, { ".gitconfig": "[include]\npath = .gitconfig\n[a]\nb = c\n" });
  const { git, workspace } = open(place);
  expect(readConfig(git, workspace)).toContainEqual(["a.b", "c"]);
});

test("reads refs, loose and packed", () => {
  const place = scratch();
  place.git("branch", "packed/one");
  place.git("remote", "set-head", "origin", "main");
  place.git("pack-refs", "--all");
  place.git("branch", "loose/two");
  const { git, workspace } = open(place);
  expect(listRefs(git, "refs/", workspace).sort()).toEqual(
    place.git("for-each-ref", "--format=%(refname)").split("\n"),
  );
  const names = ["packed/one", "loose/two", "loose", "packed/on"];
  expect(names.map((name) => hasRef(git, `refs/heads/${name}`, workspace))).toEqual([true, true, false, false]);
  expect([defaultBranch(git, "origin", workspace), formerBranch(git, workspace)]).toEqual(["main", "main"]);
});

test("finds worktrees and submodules, and a recorded branch stands for the project's alone", () => {
  const place = scratch();
  const tree = path.join(place.home, "my tree");
  place.git("worktree", "add", "-qb", "side", tree);
  place.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", place.origin, "lib");
  fs.mkdirSync(path.join(tree, "deep"));

  const branchIn = (folder) => {
    const { git, workspace } = open(place, folder, { branch: "recorded" });
    return currentBranch(git, workspace);
  };
  const folders = [place.project, path.join(tree, "deep"), path.join(place.project, "lib")];
  expect(folders.map(branchIn)).toEqual(["recorded", "side", "main"]);
  const { git, workspace } = open(place, tree);
  expect(git.commonDir).toBe(path.join(place.project, ".git"));
  expect(linkedWorktrees(git, workspace)).toEqual([tree]);
});
