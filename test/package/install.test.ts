import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { callHook } from "../support/installed.ts";
import { scratch } from "../support/scratch.ts";

const CHECKOUT = path.resolve(import.meta.dirname, "../..");
// npm keeps the person's own registry settings, but none of what `npm run` has set for this checkout.
const npmEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_|global_)?prefix)|NODE_ENV)/.test(name),
  ),
);
const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, env: npmEnv, encoding: "utf8", stdio: "pipe" });

/** The files as they stand, committed to a repository of their own: no dist/ and no node_modules/. */
const source = scratch({}, { branch: "main", name: "source" });
beforeAll(() => {
  const files = execFileSync("git", ["ls-files", "-zco", "--exclude-standard"], { cwd: CHECKOUT, encoding: "utf8" });
  for (const file of files.split("\0").filter((name) => name && fs.existsSync(path.join(CHECKOUT, name)))) {
    fs.cpSync(path.join(CHECKOUT, file), path.join(source.project, file));
  }
  source.git("add", "-A");
  source.git("commit", "-qm", "Source");
});

function expectToGuard(spec) {
  const place = scratch();
  const prefix = path.join(place.root, "global");
  npm(place.root, "install", "--global", "--prefix", prefix, "--no-audit", "--no-fund", ...spec);
  const rulesmith = (...args) => place.run(path.join(prefix, "bin/rulesmith"), args);
  expect(rulesmith("init")).toMatchObject({ status: 0, stdout: expect.stringContaining("❌ Blocked") });
  expect(rulesmith("doctor").status).toBe(0);
  expect(rulesmith("check", "git push origin main").status).toBe(1);

  fs.rmSync(prefix, { recursive: true });
  expect(callHook(place, "git push origin main").status).toBe(2);
  expect(callHook(place, "git status").status).toBe(0);
}

test("installed from a git URL, it guards a project", () => {
  const needsLeave = Number.parseInt(npm(source.root, "--version"), 10) >= 12;
  expectToGuard([...(needsLeave ? ["--allow-git=all"] : []), `git+${pathToFileURL(source.project)}`]);
});

test("installed from `npm pack`, it guards a project", () => {
  const [{ filename, files }] = Object.values(
    JSON.parse(npm(source.project, "pack", "--json", "--pack-destination", source.root)),
  );
  expect(
    files.map((file) => file.path).filter((name) => !/^(dist|docs)\/|^(package\.json|README\.md|LICENSE)$/.test(name)),
  ).toEqual([]);
  const tarball = path.join(source.root, filename);
  execFileSync(path.join(CHECKOUT, "node_modules/.bin/publint"), [tarball], { cwd: source.root, stdio: "pipe" });
  expectToGuard([tarball]);
});
