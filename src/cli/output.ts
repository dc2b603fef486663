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
