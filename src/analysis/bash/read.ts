import type { Shell } from "../../core/action.ts";
import { readWindowsScript } from "../windows/read.lazy.ts";
import { CommandLine, type Frame, LimitError, type Lookups, MAX_BYTES } from "./frame.ts";
import { ShellState } from "./state.ts";
import { readText } from "./syntax.ts";

/** The programs that a command line would run, and the files they would use. Throws `LimitError` past a limit. */
export function readCommand(command: string, cwd: string, lookups: Lookups, shell: Shell = "bash"): CommandLine {
  if (Buffer.byteLength(command) > MAX_BYTES) throw new LimitError("is over 1 MB");
  const line = new CommandLine(lookups);
  const state = new ShellState();
  for (const [name, value] of Object.entries(lookups.variables)) state.set(name, value);
  state.set("PWD", cwd);
  const frame: Frame = {
    line,
    state,
    source: "",
    input: undefined,
    parent: undefined,
    remote: false,
    depth: 0,
    active: [],
    absent: [],
    unreachable: false,
    repeats: false,
    succeeded: [],
  };
  // Bash drops a NUL, which would otherwise pass for an unknown part.
  const text = command.replaceAll("\0", "");
  if (shell === "bash") readText(text, frame, "new shell");
  else readWindowsScript(shell, text, frame);
  return line;
}
