import fs from "node:fs";
import { codeOf } from "./errors.ts";
import { withoutBom } from "./text-file.ts";

/** A file's text without its byte-order mark, or undefined when there is no such file. */
export function readText(file: string): string | undefined {
  try {
    return withoutBom(fs.readFileSync(file, "utf8"));
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Reads an optional JSON file. A missing or damaged file gives undefined. */
export function readJson<Value>(file: string): Partial<Value> | undefined {
  try {
    return JSON.parse(readText(file) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** At most `max` bytes from one end of a file, however large it is. Empty where there is no such file. */
export function readEnd(file: string, end: "first" | "last", max: number): Buffer {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return Buffer.alloc(0);
  const part = Buffer.alloc(Math.min(stats.size, max));
  const descriptor = fs.openSync(file, "r");
  try {
    return part.subarray(
      0,
      fs.readSync(descriptor, part, 0, part.length, end === "first" ? 0 : stats.size - part.length),
    );
  } finally {
    fs.closeSync(descriptor);
  }
}
