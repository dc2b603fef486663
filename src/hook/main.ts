import type { HookAnswer } from "../clients/protocol/dialect.ts";
import { bestEffort } from "../lib/debug.ts";
import { type UncachedChunk, writeCodeCache } from "./code-cache.ts";
import { Deadline } from "./deadline.ts";
import help from "./help.txt";
import { invocationOf } from "./invocation.ts";
import { runResident } from "./resident/server.lazy.ts";
import { RESIDENT_FLAG, startResident } from "./resident/start.ts";
import { respond } from "./respond.ts";
import { readInput, writeAll } from "./stdio.ts";

/** Clients send the payload at once, so a long wait for it means that it is not coming. */
const INPUT_MS = 8000;

/** The agent may have deleted the folder that it stands in. */
function ownDir(): string {
  try {
    return process.cwd();
  } catch {
    return process.env.PWD ?? "/";
  }
}

function send({ stdout, stderr, code = 0 }: HookAnswer): number {
  writeAll(1, stdout);
  writeAll(2, stderr);
  return code;
}

/** `rulesmith hook [EVENT] [--agent NAME]`: a payload on stdin, and the answer in the caller's dialect. */
export async function main(launcher: string, args: string[], uncached: UncachedChunk[]): Promise<void> {
  if (args.includes("--help") || args.includes("-h")) process.exit(send({ stdout: help }));
  if (args[0] === RESIDENT_FLAG) return runResident(launcher);
  const { env } = process;
  const cwd = ownDir();
  const input = (): string => readInput(new Deadline(INPUT_MS));
  const code = send((await respond({ ...invocationOf(launcher, args, env.RULESMITH_REQUEST), input, env, cwd })) ?? {});
  if (uncached.length > 0) writeCodeCache(uncached, env, cwd);
  if (env.RULESMITH_RESIDENT === "start") bestEffort(() => startResident(launcher, env));
  process.exit(code);
}
