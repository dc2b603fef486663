import picocolors from "picocolors";

export const onTerminal: boolean = process.stdout.isTTY === true;
export const colors = picocolors.createColors(onTerminal && !process.env.NO_COLOR);

export interface JsonOption {
  json?: boolean;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Prints a command's result: `data` with `--json`, else its text. */
export function report(options: JsonOption, data: unknown, text: () => string): void {
  print(options.json ? JSON.stringify(data, null, 2) : text());
}

/** The closing section of a command's `--help`. */
export const examples = (...lines: string[]): string =>
  `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  ${line}`).join("\n")}`;

export const MARKS = { good: colors.green("✔"), note: colors.yellow("!"), bad: colors.red("✘") };

export const indented = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, "  ");

/** Paragraphs of lines, with the empty ones left out. */
export const paragraphs = (...blocks: string[][]): string =>
  blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");

/** The width of a column that holds these cells. */
export const widest = (cells: string[]): number => cells.reduce((most, cell) => Math.max(most, cell.length), 0);
