// The entry of the package and of the committed runtime: `hook` takes the lean bundle, all else the full one.
import fs from "node:fs";
import path from "node:path";
import vm from "node:vm";
import { isSealed, writeSealedCache } from "./disk/cache.ts";
import { userCacheDir } from "./disk/user-folders.ts";
import { BUILD } from "./model/build.ts";
import { messageOf } from "./model/errors.ts";

const UNUSED_MS = 30 * 24 * 60 * 60 * 1000;

/** Both large files pass through one buffer, as touching fresh memory costs more than reading does. */
const buffer = Buffer.allocUnsafeSlow(8 << 20);

function read(file: string): Buffer {
  const descriptor = fs.openSync(file, "r");
  const size = fs.readSync(descriptor, buffer, 0, buffer.length, 0);
  fs.closeSync(descriptor);
  return buffer.subarray(0, size);
}

function readCode(file: string): Buffer | undefined {
  try {
    return isSealed(file) ? read(file) : undefined;
  } catch {
    return undefined;
  }
}

/** Keeps V8's compiled code for the next call, and drops what old builds left. A failure only costs time. */
async function keepCode(file: string, script: vm.Script, warmUp: () => Promise<void>): Promise<void> {
  try {
    const folder = path.dirname(file);
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.accessSync(folder, fs.constants.W_OK);
    await warmUp();
    writeSealedCache(file, script.createCachedData());
    for (const name of fs.readdirSync(folder)) {
      const other = path.join(folder, name);
      if (Date.now() - fs.statSync(other).ctimeMs > UNUSED_MS) fs.rmSync(other);
    }
  } catch {
    // The call has its answer already.
  }
}

/** All is written by now, so Node's own winding up would only cost time. */
const exit = (code: number): never =>
  ((process as { reallyExit?: typeof process.exit }).reallyExit ?? process.exit)(code);

async function runHook(args: string[]): Promise<void> {
  const bundle = path.join(__dirname, "hook.cjs");
  // V8 checks only the source's length against its cache, so the name carries the build's hash.
  const cacheFile = path.join(userCacheDir(process.env), `code-${BUILD}-${process.version}-${process.arch}`);
  const source = read(bundle).toString("latin1");
  const cachedData = readCode(cacheFile);
  const script = new vm.Script(source, { filename: bundle, cachedData });
  const loaded = { exports: {} as typeof import("./hook/main.ts") };
  script.runInThisContext()(loaded, (name: string) => module.require(name));
  const cached = cachedData !== undefined && !script.cachedDataRejected;
  const code = await loaded.exports.main(args, cached ? exit : undefined);
  if (!cached) await keepCode(cacheFile, script, loaded.exports.warmUp);
  exit(code);
}

/** A damaged runtime stops a tool call, and leaves the rest of a session alone. */
function reportDamage(error: unknown, [event = "tool"]: string[]): void {
  if (!/tool|^--/i.test(event)) return;
  const mend = "Ask the user to restore it with `git restore .rulesmith/runtime`, or to run `rulesmith init`.";
  fs.writeSync(2, `❌ Blocked: rulesmith's runtime in ${__dirname} is damaged (${messageOf(error)}).\n${mend}\n`);
  process.exitCode = 2;
}

const [command, ...args] = process.argv.slice(2);
if (command === "hook") runHook(args).catch((error: unknown) => reportDamage(error, args));
else module.require("./cli.cjs");
