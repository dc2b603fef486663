// The entry of the package and of the committed runtime: `hook` takes the lean bundle, all else the full one.
// Node compiles this file on every call, so it holds only what must come before the code cache.
import fs from "node:fs";
import { BUILD } from "./lib/build.ts";
import { isSealed } from "./lib/cache.ts";
import { messageOf } from "./lib/errors.ts";

/** Both large files pass through one buffer, as touching fresh memory costs more than reading does. */
const buffer = Buffer.allocUnsafeSlow(4 << 20);

function readIntoBuffer(file: string): number {
  const descriptor = fs.openSync(file, "r");
  const size = fs.readSync(descriptor, buffer, 0, buffer.length, 0);
  fs.closeSync(descriptor);
  return size;
}

async function runHook(args: string[]): Promise<void> {
  // This spells out `userCacheDir`, whose folder the `self` pack guards, since its module is slow to compile here.
  const { env } = process;
  const home = env.HOME || env.USERPROFILE;
  const caches = env.XDG_CACHE_HOME || (home && `${home}/.cache`);
  // V8 checks only the source's length against its cache, so the name carries the build's hash.
  const cacheFile = caches && `${caches}/rulesmith/code-${BUILD}-${process.version}-${process.arch}`;
  const filename = `${__dirname}/hook.cjs`;
  const source = buffer.toString(undefined, 0, readIntoBuffer(filename));
  let cachedData: Uint8Array | undefined;
  try {
    if (cacheFile && isSealed(cacheFile)) cachedData = new Uint8Array(buffer.buffer, 0, readIntoBuffer(cacheFile));
  } catch {
    // It is made again.
  }
  const { Script } = module.require("node:vm") as typeof import("node:vm");
  const script = new Script(source, { filename, cachedData });
  const loaded = { exports: {} as typeof import("./hook/main.ts") };
  script.runInThisContext()(loaded, (name: string) => module.require(name));
  const isCached = cachedData && !script.cachedDataRejected;
  await loaded.exports.main(args, cacheFile && !isCached ? { file: cacheFile, script } : undefined);
}

/** A damaged runtime stops a tool call, and leaves the rest of a session alone. */
function reportDamage(error: unknown, [event = "tool"]: string[]): void {
  // The hook's command tells Node to leave links unresolved, and this file may be a link with no neighbours.
  const real = fs.realpathSync(__filename);
  if (real !== __filename && !fs.existsSync(`${__dirname}/hook.cjs`)) return void module.require(real).start();
  if (!/tool|^--/i.test(event)) return;
  const fix =
    "Ask the user to restore it with `git restore .rulesmith/runtime`, or to run `rulesmith init` (with `--user` for their own).";
  fs.writeSync(2, `❌ Blocked: rulesmith's runtime in ${__dirname} is damaged (${messageOf(error)}).\n${fix}\n`);
  process.exitCode = 2;
}

/** Tests call this many times in one process. */
export const runCli = (args: string[]): Promise<void> => module.require("./cli.cjs").main(args);

export function start(): void {
  const [command, ...args] = process.argv.slice(2);
  if (command === "hook") runHook(args).catch((error: unknown) => reportDamage(error, args));
  else runCli(process.argv.slice(2));
}

if (require.main === module) start();
