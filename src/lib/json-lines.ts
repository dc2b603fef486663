import fs from "node:fs";
import { parseJson } from "./read.ts";

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_WRONLY } = fs.constants;

/** Writes to a file that may have come with a clone: a link must not redirect the write, nor a pipe hold it up. */
export function writeInPlace(file: string, text: string, where: "start" | "end"): void {
  const flags = O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK | (where === "end" ? O_APPEND : 0);
  const descriptor = fs.openSync(file, flags, 0o600);
  try {
    fs.writeFileSync(descriptor, text);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** One write in append mode lands whole and in order, however many processes append at once. */
export const appendJsonLine = (file: string, value: object): void =>
  writeInPlace(file, `${JSON.stringify(value)}\n`, "end");

/** The object on a line that starts with its version, `v`. A torn line, or another version, gives undefined. */
export function parseJsonLine<Value>(line: string, version: number): Value | undefined {
  // A full disk tears a line, and the next object then follows on the same line.
  const start = line.lastIndexOf(`{"v":${version},`);
  return start < 0 ? undefined : parseJson(line.slice(start));
}
