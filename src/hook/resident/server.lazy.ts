import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { isMainThread } from "node:worker_threads";
import type { Env } from "../../core/workspace.ts";
import { readText } from "../../lib/read.ts";
import { writeFileAtomic } from "../../lib/write.ts";
import { isAlive, pidFile, removeResident, residentFolder } from "../../workspace/resident.ts";
import { Judge, judgeRequests } from "./judge.ts";
import { DECLINE, type Request } from "./protocol.ts";
import { Slot } from "./slot.ts";

const SLOTS = 16;
const IDLE_MS = 10 * 60 * 1000;
const CHECK_MS = 500;

/** Changes when one of these files is written, replaced or removed. */
const versionOf = (files: string[]): string =>
  files
    .map((file) => fs.statSync(file, { throwIfNoEntry: false }))
    .map((stats) => `${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`)
    .join();

/** Makes this process's own folder of pipes, and stands in it: that is how rulesmith.sh knows the process. */
function enterOwnFolder(folder: string, slots: string[]): void {
  // This fails in another user's folder.
  fs.chmodSync(folder, 0o700);
  for (const name of fs.readdirSync(folder).filter((each) => /^\d+$/.test(each))) {
    const isLeftOver = Number(name) === process.pid || !isAlive(Number(name));
    if (isLeftOver) fs.rmSync(path.join(folder, name), { recursive: true, force: true });
  }
  const own = path.join(folder, `${process.pid}`);
  fs.mkdirSync(own, { mode: 0o700 });
  process.chdir(own);
  execFileSync("mkfifo", ["-m", "600", ...slots.flatMap((slot) => [`${slot}.request`, `${slot}.reply`])]);
}

/** Answers rulesmith.sh until it is idle, outdated or replaced. Whatever else ends it, its shells start fresh processes. */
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
  enterOwnFolder(folder, names);
  const slots = names.map((name) => new Slot(name, reply));
  const judge = new Judge(launcher, () => {
    // Of servers that start at once, the last to write this file stays.
    writeFileAtomic(pidFile(folder), `${process.pid}\n`);
    setInterval(tidy, CHECK_MS);
  });

  async function reply(request: Request): Promise<string> {
    lastCall = performance.now();
    const answer = isCurrent() ? judge.reply(request) : DECLINE;
    // Earlier calls' slots are freed while the thread works.
    for (const slot of slots) slot.freeIfDone();
    return answer;
  }

  function tidy(): void {
    for (const slot of slots) slot.freeIfDone();
    if (judge.isBusy || (isCurrent() && performance.now() - lastCall < IDLE_MS)) return;
    if (isChosen()) removeResident(runtime, env);
    else fs.rmSync(path.join(folder, `${process.pid}`), { recursive: true, force: true });
    process.exit(0);
  }
}

/** `rulesmith hook --resident`, which also starts the process's judging thread. */
export function runResident(launcher: string): void {
  if (isMainThread) serve(launcher, process.env);
  else judgeRequests(launcher);
}
