const WIDTH = 80;
/** A list of plain values, from the start of its first line. */
const PLAIN_LIST = /^(.*\[)\n((?:[ \t]*(?:".*"|[\w.+-]+),?\n)+)[ \t]*(\],?)$/gm;

/** JSON as Prettier lays it out by default, where a short list stays on one line. For files that users commit. */
export function formatJson(value: unknown): string {
  const text = JSON.stringify(value, null, 2).replace(
    PLAIN_LIST,
    (whole, start: string, items: string, end: string) => {
      const line = start + items.trim().replace(/\n\s*/g, " ") + end;
      return line.length <= WIDTH ? line : whole;
    },
  );
  return `${text}\n`;
}
