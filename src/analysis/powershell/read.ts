import type { Frame, Stream } from "../bash/frame.ts";
import { readText } from "../bash/syntax.ts";
import { fromPowerShell } from "./to-bash.ts";

/** Reads a PowerShell line as the nearest bash one. The call of a cmdlet keeps the text that was typed. */
export function readPowerShell(command: string, frame: Frame): Stream {
  const { bash, typed } = fromPowerShell(command);
  const output = readText(bash, frame, "new shell");
  for (const call of frame.line.calls) call.typed ??= typed.get(call.text);
  return output;
}
