import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { BIN } from "./bin.ts";
import { writeFiles } from "./files.ts";

/** A home in which rulesmith has run once. Scratch homes start as copies, so that none has to make the code caches. */
function makeUsedHome(home) {
  fs.mkdirSync(home);
  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "ls" } });
  const cwd = fs.mkdtempSync(`${home}-`);
  const env = { HOME: home, PATH: process.env.PATH, XDG_STATE_HOME: cwd };
  writeFiles(cwd, { ".rulesmith/policy.yaml": "version: 1\n" });
  for (const event of ["PreToolUse", "SessionStart"])
    execFileSync(process.execPath, [BIN, "hook", event], { cwd, env, input });
  const caches = path.join(home, ".cache/rulesmith");
  for (const name of fs.readdirSync(caches)) if (!name.startsWith("code-")) fs.rmSync(path.join(caches, name));
  return home;
}

/** Runs once before all tests, and gives what to run after them. */
export default function setUp({ provide }) {
  execFileSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });
  const scratchDir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulesmith-test-")));
  provide("scratchDir", scratchDir);
  provide("usedHome", makeUsedHome(path.join(scratchDir, "used-home")));
  return () => execFileSync("rm", ["-rf", scratchDir]);
}
