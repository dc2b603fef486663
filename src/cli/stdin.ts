import { UserError } from "../lib/errors.ts";

const MAX_MB = 4;

/** All of standard input. It stops reading at the limit, since a pipe may never end. */
export async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_MB * 1e6)
      throw new UserError(`The input is over ${MAX_MB} MB. Put long text in a file, and name that.`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** A hosted step's reply. `usage` is the command that was typed, for the message on a terminal. */
export function readSubmitted(usage: string): Promise<string> {
  if (process.stdin.isTTY) throw new UserError(`Pass the reply on standard input: ${usage} < reply.json`, 2);
  return readInput();
}
