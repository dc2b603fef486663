import { spawn } from "node:child_process";
import type { Answer } from "../agents/setup.ts";
import type { Env } from "../model/repo.ts";

export interface ProcessOptions {
  cwd: string;
  /** Added to this process's own. */
  env?: Env;
  input?: string;
  timeLimitMs: number;
  signal?: AbortSignal;
}

export type Ended = Answer & { timedOut: boolean };

const MOST_OUTPUT = 16_000_000;
const GRACE_MS = 2000;

/**
 * The program runs in a process group of its own, beside a watchman that holds a pipe from this process. The pipe
 * closes however this process ends, `kill -9` included, and the watchman then ends the group.
 */
const WATCHED = `{ trap '' TERM; read _ <&3; kill -TERM 0; sleep 1; kill -KILL 0; } >/dev/null 2>&1 & exec "$@" 3<&-`;

/** Runs a program to its end and leaves none of its children behind. Rejects only when `signal` aborts. */
export function runProcess(argv: string[], { cwd, env, input, timeLimitMs, signal }: ProcessOptions): Promise<Ended> {
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = spawn("/bin/sh", ["-c", WATCHED, "sh", ...argv], {
      cwd,
      env: { ...process.env, PWD: cwd, ...env },
      detached: true,
      stdio: ["pipe", "pipe", "pipe", "pipe"],
    });
    const ended: Ended = { status: null, stdout: "", stderr: "", timedOut: false };
    const timers: NodeJS.Timeout[] = [];
    const send = (name: NodeJS.Signals): void => {
      try {
        if (child.pid) process.kill(-child.pid, name);
      } catch {
        // The group has gone already.
      }
    };
    const end = (): void => {
      send("SIGTERM");
      timers.push(setTimeout(() => send("SIGKILL"), GRACE_MS));
    };
    const finish = (): void => {
      for (const timer of timers) clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      for (const stream of child.stdio) stream?.destroy();
      // Work that finished as the signal came is kept.
      if (signal?.aborted && ended.status !== 0) reject(signal.reason);
      else resolve(ended);
    };

    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (chunk: string) => {
        ended[name] += chunk;
        if (ended[name].length > 2 * MOST_OUTPUT) ended[name] = ended[name].slice(-MOST_OUTPUT);
      });
    }
    // A program need not read its input.
    child.stdin.on("error", () => {}).end(input);
    signal?.addEventListener("abort", end);
    const limit = setTimeout(() => {
      ended.timedOut = true;
      end();
    }, timeLimitMs);
    timers.push(limit);
    child.on("error", (error) => {
      Object.assign(ended, { status: 127, stderr: error.message });
      finish();
    });
    child.on("exit", (status) => {
      ended.status = status;
      clearTimeout(limit);
      send("SIGKILL");
      // A daemon that left the group may hold the pipes open for ever.
      timers.push(setTimeout(finish, GRACE_MS));
    });
    child.on("close", finish);
  });
}

export const runShell = (command: string, options: ProcessOptions): Promise<Ended> =>
  runProcess(["/bin/sh", "-c", command], options);

/** Runs `work` with a signal that aborts on Ctrl-C, or when this process is asked to end. */
export async function untilInterrupted<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  const names = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
  for (const name of names) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of names) process.off(name, abort);
  }
}
