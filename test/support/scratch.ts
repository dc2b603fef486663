import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { inject } from "vitest";
import { BIN } from "./bin.ts";
import { linkCodeCaches } from "./code-caches.ts";
import { writeFiles } from "./files.ts";
import { callCli } from "./warm-cli.ts";

export { BIN, writeFiles };

/** One shell for all of it, since starting a program from the large test process costs more than git's work. */
const SET_UP = `git init -qb main --template=
mkdir .git/hooks .git/info
echo "# Patterns for this clone alone" > .git/info/exclude
git add -A
git commit -qm Start
git clone -q --bare --template= . "$1"
git remote add origin "$1"
git update-ref refs/remotes/origin/main main
git branch -qu origin/main
[ "$2" = main ] || git switch -qc "$2"`;

const GIT_CONFIG = `[user]
name = Test
email = test@example.invalid
[core]
fsync = none
[gc]
auto = 0
[maintenance]
auto = false
[receive]
autogc = false
`;

const roots = [];

/** Files that are removed soon never reach the disk, so each test file removes its own. */
export function removePlaces() {
  if (roots.length > 0) spawnSync("rm", ["-rf", ...roots.splice(0)]);
}

/** For a place that is slow to make: each call gives the same one, put back as `make` left it. */
export function reused(make) {
  let place: ReturnType<typeof scratch> | undefined;
  return () => {
    const script = place ? "rm -rf home && cp -pRP as-made home" : "cp -pRP home as-made";
    place ??= make();
    execFileSync("/bin/sh", ["-c", script], { cwd: place.root });
    return place;
  };
}

/**
 * A throwaway home that holds one git project: `files` are committed on `main` and pushed to a local `origin`,
 * and `branch` is checked out. It is removed when the test file ends.
 */
export function scratch(files = {}, { branch = "feature", name = "project" } = {}) {
  const root = fs.mkdtempSync(path.join(inject("scratchDir"), "place-"));
  roots.push(root);
  const home = path.join(root, "home");
  const project = path.join(home, name);
  const origin = path.join(root, "origin.git");
  const env = {
    PATH: [path.dirname(process.execPath), "/usr/bin", "/bin"].join(path.delimiter),
    HOME: home,
    TMPDIR: path.join(root, "tmp"),
    LANG: "C.UTF-8",
    // Most projects here see a call or two, which would not repay a resident process.
    RULESMITH_RESIDENT: "0",
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const git = (...args) => execFileSync("git", args, { cwd: project, env, encoding: "utf8", stdio: "pipe" }).trim();
  const run = (command, args, options = {}) =>
    spawnSync(command, args, {
      cwd: project,
      encoding: "utf8",
      maxBuffer: 1 << 28,
      ...options,
      env: { ...env, ...options.env },
    });

  fs.mkdirSync(env.TMPDIR);
  linkCodeCaches(inject("codeCaches"), home);
  writeFiles(home, { ".gitconfig": GIT_CONFIG });
  writeFiles(project, { "README.md": "# Project\n", ...files });
  execFileSync("/bin/sh", ["-ec", SET_UP, "sh", origin, branch], { cwd: project, env, stdio: "pipe" });

  const spawn = (args, options) => run(process.execPath, [BIN, ...args], options);

  return {
    root,
    home,
    project,
    origin,
    env,
    git,
    run,
    /** Runs a command of the built CLI in a warm process, and gives `{ status, stdout, stderr }`. */
    rulesmith: (args, options = {}) =>
      args[0] === "hook"
        ? spawn(args, options)
        : callCli({ ...options, args, cwd: options.cwd ?? project, env: { ...env, ...options.env } }),
    /** The same in a process of its own, for what is about the process: signals, limits, Node's options. */
    spawn,
    /** Sends a payload to `rulesmith hook`, which always has a process of its own. */
    hook: (payload, args = [], options = {}) =>
      spawn(["hook", ...args], { input: JSON.stringify(payload), ...options }),
    write: (more) => writeFiles(project, more),
    read: (file) => fs.readFileSync(path.resolve(project, file), "utf8"),
    has: (file) => fs.existsSync(path.resolve(project, file)),
  };
}
