import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import type { Readable } from "node:stream";
import type { Env } from "../core/workspace.ts";
import { spawn as crossSpawn } from "./cross-spawn.lazy.ts";
import { ownProgram } from "./own-program.ts";

export interface ProcessLimits {
  timeLimitMs: number;
  /** How to allow more time, for the message. */
  timeAdvice?: string;
  signal?: AbortSignal;
}

interface ProcessOptions extends ProcessLimits {
  cwd: string;
  /** By default, this process's environment. */
  baseEnv?: Env;
  /** Added to `baseEnv`. */
  env?: Env;
  input?: string;
  /** How many bytes are kept from the end of each output. */
  maxOutput?: number;
  /** The program is ended once an output is longer than that. */
  endsAtMaxOutput?: boolean;
}

export interface EndedProcess {
  status: number | null;
  stdout: string;
  stderr: string;
  /** The message to show, if the process was ended at its time limit. */
  overran?: string;
  /** The start of an output was dropped. */
  clipped: boolean;
}

export const MAX_OUTPUT = 4_000_000;
const GRACE_MS = 2000;

/**
 * The program runs in a process group of its own, beside a watchman that holds a pipe from this process. The pipe
 * closes however this process ends, `kill -9` included, and the watchman then ends the group.
 */
const WATCHED = `{ trap '' TERM; read _ <&3; kill -TERM 0; sleep 1; kill -KILL 0; } >/dev/null 2>&1 & exec "$@" 3<&-`;

/** Keeps the end of a stream, outside the heap until it is asked for. */
function keepTail(stream: Readable, max: number, onFull: () => void): () => { text: string; clipped: boolean } {
  const chunks: Buffer[] = [];
  let total = 0;
  let kept = 0;
  stream.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    if (total <= max && total + chunk.length > max) onFull();
    total += chunk.length;
    kept += chunk.length;
    while (kept - (chunks[0]?.length ?? 0) >= max) kept -= chunks.shift()?.length ?? 0;
  });
  return () => ({ text: Buffer.concat(chunks.splice(0)).subarray(-max).toString(), clipped: total > max });
}

const isWindows = (): boolean => process.platform === "win32";
const windowsShell = (): string => process.env.ComSpec ?? "cmd.exe";

function start(
  argv: string[],
  { cwd, baseEnv = process.env, env: added }: ProcessOptions,
): ChildProcessWithoutNullStreams {
  const env = { ...baseEnv, PWD: cwd, ...added };
  if (isWindows()) {
    const [program = "", ...args] = argv;
    const options = { cwd, env, windowsHide: true };
    if (program === windowsShell()) return spawn(program, args, { ...options, windowsVerbatimArguments: true });
    // Node's own `spawn` cannot start the `.cmd` files by which npm installs a program.
    return crossSpawn(program, args, options) as ChildProcessWithoutNullStreams;
  }
  const stdio = ["pipe", "pipe", "pipe", "pipe"] as const;
  return spawn("/bin/sh", ["-c", WATCHED, "sh", ...argv], { cwd, env, detached: true, stdio: [...stdio] });
}

/** Asks a process to end. Windows has no such signal, so there it is ended at once, with all that it started. */
export function endProcess(pid: number): void {
  const tree = ["/pid", String(pid), "/t", "/f"];
  if (isWindows() && spawnSync(ownProgram("taskkill"), tree, { windowsHide: true }).status === 0) return;
  process.kill(pid, "SIGTERM");
}

/** Windows has no process groups. There the program's tree is ended, which can be found only while it runs. */
function signalAll({ pid, exitCode }: ChildProcessWithoutNullStreams, name: NodeJS.Signals): void {
  if (!pid) return;
  try {
    if (!isWindows()) process.kill(-pid, name);
    else if (exitCode === null) endProcess(pid);
  } catch {
    // The group has gone already.
  }
}

/** Runs a program to its end and leaves none of its children behind. Rejects only when `signal` aborts. */
export function runProcess(argv: string[], options: ProcessOptions): Promise<EndedProcess> {
  const { input, timeLimitMs, timeAdvice = "", signal, maxOutput = MAX_OUTPUT } = options;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = start(argv, options);
    const onFull = (): void => (options.endsAtMaxOutput ? end() : undefined);
    const [stdout, stderr] = [keepTail(child.stdout, maxOutput, onFull), keepTail(child.stderr, maxOutput, onFull)];
    const ended: Partial<EndedProcess> = {};
    const timers: NodeJS.Timeout[] = [];
    const send = (name: NodeJS.Signals): void => signalAll(child, name);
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
      else {
        const [out, err] = [stdout(), stderr()];
        resolve({ status: null, stdout: out.text, stderr: err.text, clipped: out.clipped || err.clipped, ...ended });
      }
    };

    // A program need not read its input.
    child.stdin.on("error", () => {}).end(input);
    signal?.addEventListener("abort", end);
    const limit = setTimeout(() => {
      ended.overran = `it ran past the limit of ${timeLimitMs / 1000} s. ${timeAdvice}`.trim();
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

export const runShell = (command: string, options: ProcessOptions): Promise<EndedProcess> =>
  runProcess(isWindows() ? [windowsShell(), "/d", "/s", "/c", `"${command}"`] : ["/bin/sh", "-c", command], options);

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
