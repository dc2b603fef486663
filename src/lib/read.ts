import fs from "node:fs";
import { ignoringCodes, NO_SUCH_FILE } from "./errors.ts";
import { withoutBom } from "./text-file.ts";

/** A file's text without its byte-order mark, or undefined when there is no such file. */
export const readText = (file: string): string | undefined =>
  ignoringCodes(NO_SUCH_FILE, () => withoutBom(fs.readFileSync(file, "utf8")));

/** The names in a folder. Empty where there is no such folder. */
export const listFolder = (folder: string): string[] => ignoringCodes(NO_SUCH_FILE, () => fs.readdirSync(folder)) ?? [];

/** The value of a JSON text. No text, a damaged one and `null` all give undefined. */
export function parseJson<Value>(text: string | undefined): Value | undefined {
  try {
    return JSON.parse(text ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Reads an optional JSON file. A missing or damaged file gives undefined. */
export function readJson<Value>(file: string): Partial<Value> | undefined {
  try {
    return parseJson(readText(file));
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

/** The text at the start of a file that may be huge. Windows PowerShell and SQL Server's tools save theirs in UTF-16. */
export function readStart(file: string, maxBytes: number): string {
  const bytes = readEnd(file, "first", maxBytes);
  return withoutBom(bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf16le" : "utf8"));
}
