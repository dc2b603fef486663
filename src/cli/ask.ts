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

/** Undefined if the person types anything else, or cancels. */
export async function askYesOrNo(prompt: string): Promise<boolean | undefined> {
  const answer = (await askLine(prompt))?.trim() ?? "";
  return /^(?:y|yes|n|no)$/i.test(answer) ? /^y/i.test(answer) : undefined;
}
