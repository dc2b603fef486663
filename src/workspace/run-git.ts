import type { Env } from "../core/workspace.ts";
import { spawnSync } from "../lib/child-process.lazy.ts";

interface GitOptions {
  cwd: string;
  env?: Env;
  input?: string | Buffer;
  timeoutMs?: number;
}

/** Git's output, or undefined when it fails or runs out of time. */
export function runGit(
  args: string[],
  { cwd, env = process.env, input, timeoutMs = 5000 }: GitOptions,
): string | undefined {
  if (args.some((arg) => arg.includes("\0"))) return undefined;
  const { status, stdout } = spawnSync("git", ["--no-optional-locks", "-c", "core.fsmonitor=false", ...args], {
    cwd,
    env,
    input,
    timeout: timeoutMs,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return status === 0 ? stdout : undefined;
}
