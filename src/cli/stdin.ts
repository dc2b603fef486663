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
