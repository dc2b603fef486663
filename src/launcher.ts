// The entry of the package and of the committed runtime. It loads the build's chunks through V8's code cache.
// Node compiles this file on every call, so it holds only what must come before that cache.
import fs from "node:fs";
import path from "node:path";
import { Script } from "node:vm";
import type { UncachedChunk } from "./hook/code-cache.ts";
import { BUILD } from "./lib/build.ts";
import { readSealedCache } from "./lib/cache.ts";
import { messageOf } from "./lib/errors.ts";
import { userCacheDir } from "./lib/user-folders.ts";

const loaded = new Map<string, { exports: unknown }>();
const uncached: UncachedChunk[] = [];
const isHook = process.argv[2] === "hook";

function compile(name: string): Script {
  const filename = path.join(__dirname, name);
  // V8 checks only the source's length against its cache, so the cache's name carries the build's hash.
  const cacheName = `code-${BUILD}-${process.version}-${process.arch}-${path.basename(name, ".cjs")}`;
  const cacheFile = path.join(userCacheDir(process.env), cacheName);
  const cachedData = readSealedCache(cacheFile);
  const script = new Script(fs.readFileSync(filename, "utf8"), { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) uncached.push({ cacheFile, script });
  return script;
}

/** The `require` of every chunk. */
function load(name: string): unknown {
  if (!name.startsWith("./")) return module.require(name);
  let chunk = loaded.get(name);
  if (!chunk) {
    const run = compile(name).runInThisContext();
    chunk = { exports: {} };
    loaded.set(name, chunk);
    run(chunk.exports, load, chunk, __dirname, isHook ? BUILD : undefined);
  }
  return chunk.exports;
}

async function runHook(args: string[]): Promise<void> {
  await (load("./hook.cjs") as typeof import("./hook/main.ts")).main(
    path.resolve(process.argv[1] ?? __filename),
    args,
    uncached,
  );
}

/** A damaged runtime stops a tool call, and leaves the rest of a session alone. */
function reportDamage(error: unknown, [event = "tool"]: string[]): void {
  // The hook's command tells Node to leave links unresolved, and this file may be a link with no neighbours.
  const real = fs.realpathSync(__filename);
  if (real !== __filename && !fs.existsSync(`${__dirname}/hook.cjs`)) return void module.require(real).start();
  // A client may give its blocking event any name. After exit 1, the hook's entry blocks if that is its job.
  process.exitCode = 1;
  if (!/tool|^--/i.test(event)) return;
  const fix =
    "Ask the user to restore it with `git restore .rulesmith/runtime`, or to run `rulesmith init` (with `--user` for their own).";
  fs.writeSync(2, `❌ Blocked: rulesmith's runtime in ${__dirname} is damaged (${messageOf(error)}).\n${fix}\n`);
  process.exitCode = 2;
}

/** Tests call this many times in one process. */
export const runCli = (args: string[]): Promise<void> =>
  (load("./cli.cjs") as typeof import("./cli/main.ts")).main(args);

export function start(): void {
  const args = process.argv.slice(3);
  if (isHook) runHook(args).catch((error: unknown) => reportDamage(error, args));
  else runCli(process.argv.slice(2));
}

if (require.main === module) start();
