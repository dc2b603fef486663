import type { CommandLine, Lookups } from "../bash/frame.ts";
import { readBash } from "../bash/read.ts";
import { fromPowerShell } from "./to-bash.ts";

/** Reads a PowerShell line as the nearest bash one. The call of a cmdlet keeps the text that was typed. */
export function readPowerShell(command: string, cwd: string, lookups: Lookups): CommandLine {
  const { bash, typed } = fromPowerShell(command);
  const line = readBash(bash, cwd, lookups);
  for (const call of line.calls) call.typed = typed.get(call.text);
  return line;
}
