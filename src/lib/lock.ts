import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { codeOf, UserError } from "./errors.ts";
import { listFolder } from "./read.ts";
import { sleepSync } from "./time.ts";
import { cannotWrite, hasEnded, replaceAtomically } from "./write.ts";

// A lock that goes stale by age would make `resume` wait after a kill, so a lock is stale only once its holder has
// died.
// A lock is a folder that holds one entry, named for the holder. A rename onto a folder succeeds only if it is empty.

const IS_WINDOWS = process.platform === "win32";
const MAX_WAIT_MS = 30_000;

/** When a process started, which tells it from a later process with the same id. Undefined once it has ended. */
function startTime(pid: number): string | undefined {
  // Only PowerShell could tell the time, and it takes a second to start. So there the id alone has to do.
  if (IS_WINDOWS) return hasEnded(pid) ? undefined : "running";
  if (!fs.existsSync("/proc/self/stat")) {
    const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
    const { stdout } = spawnSync("ps", ["-o", "stat=", "-o", "lstart=", "-p", `${pid}`], { encoding: "utf8", env });
    return /^\s*[^Z\s]\S*\s+(\S.*)/.exec(stdout ?? "")?.[1]?.replace(/\W/g, "");
  }
  try {
    const fields = fs
      .readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return fields[0] === "Z" ? undefined : fields[19];
  } catch {
    return undefined;
  }
}

/** The id of the living process that holds the lock. A dead process's claim is cleared. */
export function lockHolder(lock: string): number | undefined {
  for (const entry of listFolder(lock)) {
    const pid = Number.parseInt(entry, 10);
    if (entry === `${pid}-${startTime(pid) ?? "ended"}`) return pid;
    fs.rmSync(path.join(lock, entry), { force: true });
  }
  return undefined;
}

function claim(lock: string, entry: string): void {
  // Windows renames onto no folder at all, however empty.
  if (IS_WINDOWS) release(lock, entry);
  replaceAtomically(lock, (draft) => {
    fs.mkdirSync(draft);
    fs.writeFileSync(path.join(draft, entry), "");
  });
}

function release(lock: string, entry: string): void {
  fs.rmSync(path.join(lock, entry), { force: true });
  try {
    fs.rmdirSync(lock);
  } catch {
    // Another process has taken the lock already.
  }
}

/** Takes the lock and gives the function that frees it, or undefined when a living process holds it. */
export function tryLock(lock: string): (() => void) | undefined {
  if (lockHolder(lock) !== undefined) return undefined;
  const entry = `${process.pid}-${startTime(process.pid)}`;
  try {
    claim(lock, entry);
    return () => release(lock, entry);
  } catch (error) {
    if (["ENOTEMPTY", "EEXIST", ...(IS_WINDOWS ? ["EPERM"] : [])].includes(codeOf(error) ?? "")) return undefined;
    throw cannotWrite(path.dirname(lock), error);
  }
}

/** Takes the lock once it is free, and gives the function that frees it. */
export function waitForLock(lock: string): () => void {
  const deadline = Date.now() + MAX_WAIT_MS;
  for (;;) {
    const free = tryLock(lock);
    if (free) return free;
    if (Date.now() > deadline) throw new UserError(`Process ${lockHolder(lock)} still holds ${lock}. End it first.`);
    sleepSync(15);
  }
}

/** Runs a short piece of work while no other process does. */
export function withLock<Result>(lock: string, work: () => Result): Result {
  const free = waitForLock(lock);
  try {
    return work();
  } finally {
    free();
  }
}
