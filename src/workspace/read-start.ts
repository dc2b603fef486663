import fs from "node:fs";

/** The text at the start of a file that may be huge, such as a program or a database dump. */
export function readStart(file: string, maxBytes: number): string {
  const descriptor = fs.openSync(file, "r");
  try {
    const bytes = Buffer.allocUnsafe(maxBytes);
    return new TextDecoder().decode(bytes.subarray(0, fs.readSync(descriptor, bytes)));
  } finally {
    fs.closeSync(descriptor);
  }
}
