import fs from "node:fs";

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 0x0a;

/** A file's lines, in bounded memory. A line of more than `maxBytes` is given as undefined. */
export function* readLines(
  file: string,
  maxBytes: number,
  onRead?: (bytes: number) => void,
): Generator<string | undefined> {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  let begun: Buffer[] = [];
  let length = 0;
  const finish = (end: Buffer): string | undefined => {
    const fits = length + end.length <= maxBytes;
    const line = fits ? (length === 0 ? end : Buffer.concat([...begun, end])).toString() : undefined;
    begun = [];
    length = 0;
    return line;
  };

  const descriptor = fs.openSync(file, "r");
  try {
    for (let size = fs.readSync(descriptor, chunk); size > 0; size = fs.readSync(descriptor, chunk)) {
      const read = chunk.subarray(0, size);
      let start = 0;
      for (let end = read.indexOf(NEWLINE); end >= 0; end = read.indexOf(NEWLINE, start)) {
        yield finish(read.subarray(start, end));
        start = end + 1;
      }
      length += size - start;
      if (length <= maxBytes) begun.push(Buffer.from(read.subarray(start)));
      onRead?.(size);
    }
    if (length > 0) yield finish(Buffer.alloc(0));
  } finally {
    fs.closeSync(descriptor);
  }
}
