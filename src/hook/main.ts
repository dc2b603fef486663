import type { HookAnswer } from "../clients/protocol/dialect.ts";
import { shortHash } from "../lib/hash.ts";
import { type UncachedChunk, writeCodeCache } from "./code-cache.ts";
import { Deadline } from "./deadline.ts";
import help from "./help.txt";
import { readArguments } from "./read-event.ts";
import { respond } from "./respond.ts";
import { readInput, writeAll } from "./stdio.ts";

/** Well under the 60 seconds that `init` gives each client, and enough for a machine under heavy load. */
const DEADLINE_MS = 25_000;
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
export async function main(launcher: string, args: string[], uncached: UncachedChunk[]): Promise<never> {
  if (args.includes("--help") || args.includes("-h")) process.exit(send({ stdout: help }));
  const deadline = new Deadline(DEADLINE_MS);
  const { env } = process;
  const cwd = ownDir();
  const hook = { launcher, id: shortHash([launcher, ...args].join(" ")).slice(0, 6) };
  const input = (): string => readInput(new Deadline(INPUT_MS));
  const code = send(await respond({ args: readArguments(args), hook, input, deadline, env, cwd }));
  if (uncached.length > 0) await writeCodeCache(uncached, env, cwd);
  return process.exit(code);
}
