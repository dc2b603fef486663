import { createInterface } from "node:readline";

/** One line that the person types, or undefined if they cancel. */
export async function askLine(
  prompt: string,
  output: NodeJS.WriteStream = process.stdout,
): Promise<string | undefined> {
  const lines = createInterface({ input: process.stdin, output, prompt });
  lines.prompt();
  for await (const line of lines) {
    lines.close();
    return line;
  }
  return undefined;
}

/** Undefined for any other text. */
export const yesOrNo = (typed: string): boolean | undefined =>
  /^\s*(?:y|yes|n|no)\s*$/i.test(typed) ? /y/i.test(typed) : undefined;

/** Undefined if the person types anything else, or cancels. */
export const askYesOrNo = async (prompt: string): Promise<boolean | undefined> =>
  yesOrNo((await askLine(prompt)) ?? "");
