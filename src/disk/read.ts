import fs from "node:fs";
import { codeOf } from "../model/errors.ts";

/** A file's text without its byte-order mark, or undefined when there is no such file. */
export function readText(file: string): string | undefined {
  try {
    const text = fs.readFileSync(file, "utf8");
    return text.startsWith("\uFEFF") ? text.slice(1) : text;
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}
