import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";

export const BIN = path.resolve(import.meta.dirname, "../../dist/rulesmith.cjs");

const made = [];
afterAll(() => {
  for (const root of made.splice(0)) fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
});

/** Writes `{ relativePath: text }` under `dir`. An object is written as JSON, and a script is made executable. */
export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.resolve(dir, name);
    const raw = typeof content === "string" || Buffer.isBuffer(content);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, raw ? content : `${JSON.stringify(content, null, 2)}\n`, {
      mode: String(content).startsWith("#!") ? 0o755 : 0o644,
    });
  }
}

/**
 * A throwaway home that holds one git project: `files` are committed on `main` and pushed to a local `origin`,
 * and `branch` is checked out. It is removed when the test file ends.
 */
export function scratch(files = {}, { branch = "feature", name = "project" } = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulesmith-test-")));
  made.push(root);
  const home = path.join(root, "home");
  const project = path.join(home, name);
  const origin = path.join(root, "origin.git");
  const env = {
    PATH: [path.dirname(process.execPath), "/usr/bin", "/bin"].join(path.delimiter),
    HOME: home,
    TMPDIR: path.join(root, "tmp"),
    LANG: "C.UTF-8",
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
  writeFiles(home, { ".gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n[gc]\nauto = 0\n" });
  writeFiles(project, { "README.md": "# Project\n", ...files });
  git("init", "-qb", "main");
  git("init", "-q", "--bare", "-b", "main", origin);
  git("remote", "add", "origin", origin);
  git("add", "-A");
  git("commit", "-qm", "Start");
  git("push", "-qu", "origin", "main");
  if (branch !== "main") git("switch", "-qc", branch);

  return {
    root,
    home,
    project,
    origin,
    env,
    git,
    run,
    /** Runs the built CLI, and gives `{ status, stdout, stderr }`. */
    rulesmith: (args, options) => run(process.execPath, [BIN, ...args], options),
    /** Sends a payload to `rulesmith hook`. */
    hook: (payload, args = [], options = {}) =>
      run(process.execPath, [BIN, "hook", ...args], { input: JSON.stringify(payload), ...options }),
    write: (more) => writeFiles(project, more),
    read: (file) => fs.readFileSync(path.resolve(project, file), "utf8"),
    has: (file) => fs.existsSync(path.resolve(project, file)),
  };
}
