import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { isMainThread } from "node:worker_threads";
import type { HookAnswer } from "../../clients/protocol/dialect.ts";
import type { Env } from "../../core/workspace.ts";
import { readText } from "../../lib/read.ts";
import { writeFileAtomic } from "../../lib/write.ts";
import { isAlive, pidFile, removeResident, residentFolder, socketFile } from "../../workspace/resident.ts";
import { Judge, judgeRequests } from "./judge.ts";
import type { Request } from "./protocol.ts";
import { Slot } from "./slot.ts";
import { listenForPlugins } from "./socket.ts";

const SLOTS = 16;
const IDLE_MS = 10 * 60 * 1000;
/** Past a call's own deadline, which cannot cut off a read that blocks. */
const STUCK_MS = 40_000;
const CHECK_MS = 500;

/** Changes when one of these files is written, replaced or removed. */
const versionOf = (files: string[]): string =>
  files
    .map((file) => fs.statSync(file, { throwIfNoEntry: false }))
    .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`)
    .join();

/** Removes the pipes and the socket of one process. */
function removeFilesOf(pid: number, folder: string, env: Env): void {
  for (const file of [path.join(folder, `${pid}`), socketFile(pid, env)])
    fs.rmSync(file, { recursive: true, force: true });
}

/** Makes this process's own folder of pipes, and stands in it: that is how rulesmith.sh knows the process. */
function enterOwnFolder(folder: string, slots: string[], env: Env): void {
  // This fails in another user's folder.
  fs.chmodSync(folder, 0o700);
  for (const name of fs.readdirSync(folder).filter((each) => /^\d+$/.test(each))) {
    const isLeftOver = Number(name) === process.pid || !isAlive(Number(name));
    if (isLeftOver) removeFilesOf(Number(name), folder, env);
  }
  const own = path.join(folder, `${process.pid}`);
  fs.mkdirSync(own, { mode: 0o700 });
  process.chdir(own);
  execFileSync("mkfifo", ["-m", "600", ...slots.flatMap((slot) => [`${slot}.request`, `${slot}.reply`])]);
}

/** Answers rulesmith.sh and plugins until it is idle, outdated or replaced. Whatever else ends it, its callers start fresh processes. */
function serve(launcher: string, env: Env): void {
  const runtime = path.dirname(launcher);
  const folder = residentFolder(runtime, env);
  // The launcher holds the build's hash, and a damaged file must stop calls as it would a fresh process.
  const watched = [runtime, launcher, path.join(runtime, "hook.cjs")];
  const version = versionOf(watched);
  const isChosen = (): boolean => readText(pidFile(folder)) === `${process.pid}\n`;
  const isCurrent = (): boolean => isChosen() && versionOf(watched) === version;
  let lastCall = performance.now();

  const names = Array.from({ length: SLOTS }, (_, index) => `${index}`);
  enterOwnFolder(folder, names, env);
  const slots = names.map((name) => new Slot(name, answer));
  listenForPlugins(socketFile(process.pid, env), runtime, answer);
  const judge = new Judge(launcher, () => {
    // Of servers that start at once, the last to write this file stays.
    writeFileAtomic(pidFile(folder), `${process.pid}\n`);
    setInterval(tidy, CHECK_MS);
  });

  async function answer(request: Request): Promise<HookAnswer | undefined> {
    lastCall = performance.now();
    const judged = isCurrent() ? judge.answer(request) : undefined;
    // Earlier calls' slots are freed while the thread works.
    for (const slot of slots) slot.freeIfDone();
    return judged;
  }

  function tidy(): void {
    for (const slot of slots) slot.freeIfDone();
    const quietMs = performance.now() - lastCall;
    if (judge.isBusy ? quietMs < STUCK_MS : isCurrent() && quietMs < IDLE_MS) return;
    removeFilesOf(process.pid, folder, env);
    if (isChosen()) removeResident(runtime, env);
    // An exit would wait for a thread that is stuck.
    process.kill(process.pid, "SIGKILL");
  }
}

/** `rulesmith hook --resident`, which also starts the process's judging thread. */
export function runResident(launcher: string): void {
  if (isMainThread) serve(launcher, process.env);
  else judgeRequests(launcher);
}
