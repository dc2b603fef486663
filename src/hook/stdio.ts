import fs from "node:fs";
import { PayloadError } from "../clients/protocol/payload.ts";
import { codeOf } from "../lib/errors.ts";
import { sleepSync } from "../lib/time.ts";
import type { Deadline } from "./deadline.ts";

const CHUNK_BYTES = 64 << 10;
const MAX_MEGABYTES = 128;

interface PipeBinding {
  Pipe: new (type: number) => { open(fd: number): number };
  constants: { SOCKET: number };
}

/**
 * Makes a read of stdin return when there is nothing to read, since no deadline can end one that blocks.
 * The public way is to touch `process.stdin`, which loads Node's streams: that adds 0.15 times `node -e 0` to a call.
 */
function stopBlocking(): void {
  // On Windows this would not change how a read waits.
  if (process.platform === "win32") return;
  try {
    process.noDeprecation = true;
    const { Pipe, constants } = (process as unknown as { binding(name: string): PipeBinding }).binding("pipe_wrap");
    new Pipe(constants.SOCKET).open(0);
  } catch {
    // The client's own timeout remains.
  }
}

/** All of stdin, however late it comes before the deadline. */
export function readInput(deadline: Deadline): string {
  stopBlocking();
  const chunks: Buffer[] = [];
  let chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let filled = 0;
  for (;;) {
    try {
      const size = fs.readSync(0, chunk, filled, CHUNK_BYTES - filled, null);
      if (size === 0) break;
      filled += size;
    } catch (error) {
      if (codeOf(error) === "EOF") break;
      if (codeOf(error) !== "EAGAIN" && codeOf(error) !== "EINTR") throw error;
      if (fs.fstatSync(0).isCharacterDevice())
        throw new PayloadError("none was piped in (see `rulesmith hook --help`)");
      if (deadline.passed()) throw new PayloadError(`it had not all arrived after ${deadline.seconds} seconds`);
      sleepSync(1);
    }
    if (filled < CHUNK_BYTES) continue;
    if (chunks.push(chunk) * CHUNK_BYTES > MAX_MEGABYTES << 20)
      throw new PayloadError(`it is over ${MAX_MEGABYTES} MB`);
    chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    filled = 0;
  }
  const last = chunk.subarray(0, filled);
  return (chunks.length > 0 ? Buffer.concat([...chunks, last]) : last).toString();
}

/** Writes without `process.stdout`, which costs milliseconds to load. A reader that has gone changes no exit code. */
export function writeAll(fd: 1 | 2, text: string | undefined): void {
  if (!text) return;
  for (let rest = Buffer.from(text); rest.length > 0; ) {
    try {
      rest = rest.subarray(fs.writeSync(fd, rest));
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") return;
      sleepSync(1);
    }
  }
}
