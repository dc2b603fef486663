// A hook call that meets a chunk with no code cache makes one, which costs more than the call. So they are made once.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Script } from "node:vm";
import { writeSealedCache } from "../../src/lib/cache.ts";
import { userCacheDir } from "../../src/lib/user-folders.ts";
import { BIN } from "./bin.ts";
import { writeFiles } from "./files.ts";

/** Gives a cache file for each chunk. Real calls make those of the usual chunks, which then hold the hot path. */
export function makeCodeCaches(home) {
  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "ls" } });
  const cwd = path.join(home, "project");
  const env = { HOME: home, PATH: process.env.PATH };
  writeFiles(cwd, { ".rulesmith/policy.yaml": "version: 1\n" });
  for (const event of ["PreToolUse", "SessionStart"])
    execFileSync(process.execPath, [BIN, "hook", event], { cwd, env, input });

  const folder = userCacheDir(env);
  const hookCache = fs.readdirSync(folder).find((name) => /^code-.*-hook$/.test(name));
  const chunks = fs.readdirSync(path.dirname(BIN)).filter((name) => name.endsWith(".cjs"));
  return chunks.map((chunk) => {
    const file = path.join(folder, hookCache.replace(/hook$/, path.basename(chunk, ".cjs")));
    const source = fs.readFileSync(path.join(path.dirname(BIN), chunk), "utf8");
    if (!fs.existsSync(file)) writeSealedCache(file, new Script(source).createCachedData());
    return file;
  });
}

export function linkCodeCaches(files, home) {
  const folder = userCacheDir({ HOME: home });
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const file of files) fs.linkSync(file, path.join(folder, path.basename(file)));
}
