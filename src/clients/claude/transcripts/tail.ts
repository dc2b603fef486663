import fs from "node:fs";

const BLOCK = 1 << 16;
/** Longer than any wanted match, so that one which straddles two blocks is found. */
const OVERLAP = 64;
/** The tail ends once it holds both this many bytes and this many lines, so a few huge lines never use it up. */
const TAIL = { bytes: 16 << 20, lines: 1000 };

/** The lines in a file's tail that may match `wanted`, last first. No other line is ever held in memory whole. */
export function* linesFromEnd(file: string, wanted: RegExp): Generator<string> {
  const descriptor = fs.openSync(file, "r");
  const read = (from: number, to: number, encoding: BufferEncoding): string => {
    const buffer = Buffer.allocUnsafe(to - from);
    return buffer.toString(encoding, 0, fs.readSync(descriptor, buffer, 0, buffer.length, from));
  };
  try {
    const { size } = fs.fstatSync(descriptor);
    let lineEnd = size;
    let matches = false;
    let lines = 0;
    for (let end = size; end > 0 && (size - end < TAIL.bytes || lines < TAIL.lines); end -= BLOCK) {
      const start = Math.max(0, end - BLOCK);
      // In Latin-1 an index is a byte offset.
      const block = read(start, end + OVERLAP, "latin1");
      for (let to = end - start; to >= 0; ) {
        const newline = to === 0 ? -1 : block.lastIndexOf("\n", to - 1);
        matches ||= wanted.test(block.slice(newline + 1, to + OVERLAP));
        if (newline < 0 && start > 0) break;
        if (matches) yield read(start + newline + 1, lineEnd, "utf8");
        lineEnd = start + newline;
        matches = false;
        lines++;
        to = newline;
      }
    }
  } finally {
    fs.closeSync(descriptor);
  }
}
