import fs from "node:fs";
import path from "node:path";
import type { Env } from "../core/workspace.ts";
import { bestEffort } from "../lib/debug.ts";
import { readText } from "../lib/read.ts";
import { userCacheDir } from "../lib/user-folders.ts";

// Where a runtime's resident process lives. rulesmith.sh and the clients' plugins work out the same paths, and "1" is
// the version of their protocol.

const residentsRoot = (env: Env): string => path.join(userCacheDir(env), "resident-1");

/** A shell cannot hash a path without starting a program, so the folder mirrors the runtime's path. */
export const residentFolder = (runtime: string, env: Env): string => path.join(residentsRoot(env), runtime);

/** Names the process that serves the folder. Any other one exits. */
export const pidFile = (folder: string): string => path.join(folder, "pid");

/** Where plugins ask a process. A socket's path must be short, so it lies outside the process's folder. */
export const socketFile = (pid: number, env: Env): string => path.join(residentsRoot(env), `${pid}.socket`);

export function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The id of the resident process that serves a folder, if it is running. */
export function residentPid(folder: string): number | undefined {
  const pid = Number(bestEffort(() => readText(pidFile(folder))));
  return isAlive(pid) ? pid : undefined;
}

/** Removes a resident process's folder, with the folders above it that this leaves empty. The process then exits. */
export function removeResident(runtime: string, env: Env): void {
  const folder = residentFolder(runtime, env);
  bestEffort(() => {
    fs.rmSync(socketFile(Number(readText(pidFile(folder))), env), { force: true });
    fs.rmSync(folder, { recursive: true, force: true });
    for (let dir = path.dirname(folder); dir.startsWith(residentsRoot(env)); dir = path.dirname(dir)) fs.rmdirSync(dir);
  });
}
