import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { makeCodeCaches } from "./code-caches.ts";

/** Runs once before all tests, and gives what to run after them. */
export default function setUp({ provide }) {
  execFileSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });
  const scratchDir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "rulesmith-test-")));
  provide("scratchDir", scratchDir);
  provide("codeCaches", makeCodeCaches(path.join(scratchDir, "used-home")));
  return () => execFileSync("rm", ["-rf", scratchDir]);
}
