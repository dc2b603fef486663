import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import type { Env } from "../../core/workspace.ts";
import { debug } from "../../lib/debug.ts";
import { homeOf } from "../../lib/user-folders.ts";
import { residentFolder } from "../../workspace/resident.ts";

export const RESIDENT_FLAG = "--resident";

/** Calls that come while a server starts, or where none can run, do not each start one. */
const MIN_INTERVAL_MS = 2000;

/** V8's heaps grow with use. After 30,000 calls over the socket, the process held 83 MB with this flag and 112 without. */
const SMALL_HEAP = "--optimize-for-size";

/** Starts the resident process for the next call. It gets none of the client's pipes, and none of its secrets. */
export function startResident(launcher: string, env: Env): void {
  if (process.platform === "win32") return;
  const folder = residentFolder(path.dirname(launcher), env);
  const marker = path.join(folder, "started");
  const last = fs.statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Math.abs(Date.now() - last) < MIN_INTERVAL_MS) return;
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  fs.writeFileSync(marker, `${process.pid}\n`);
  spawn(process.execPath, ["--preserve-symlinks-main", SMALL_HEAP, launcher, "hook", RESIDENT_FLAG], {
    cwd: "/",
    env: { PATH: env.PATH, HOME: homeOf(env), XDG_CACHE_HOME: env.XDG_CACHE_HOME },
    detached: true,
    stdio: "ignore",
  })
    .on("error", debug)
    .unref();
}
