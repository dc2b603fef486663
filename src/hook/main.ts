import type { HookAnswer } from "../clients/protocol/dialect.ts";
import { keepCode, type MissingCache } from "./code-cache.ts";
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

/** All is written by now, so Node's own winding up would only cost time. */
const exit = (code: number): never =>
  ((process as { reallyExit?: typeof process.exit }).reallyExit ?? process.exit)(code);

/** `rulesmith hook [EVENT] [--agent NAME]`: a payload on stdin, and the answer in the caller's dialect. */
export async function main(args: string[], missing: MissingCache | undefined): Promise<never> {
  if (args.includes("--help") || args.includes("-h")) exit(send({ stdout: help }));
  const deadline = new Deadline(DEADLINE_MS);
  const cwd = ownDir();
  const input = (): string => readInput(new Deadline(INPUT_MS));
  const finish = missing ? undefined : (answer: HookAnswer) => exit(send(answer));
  const code = send(await respond(readArguments(args), { input, deadline, finish, env: process.env, cwd }));
  if (missing) await keepCode(missing, cwd);
  return exit(code);
}
