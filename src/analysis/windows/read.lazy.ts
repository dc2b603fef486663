// The readers for Windows' shells and programs. They are one chunk, which a plain bash line never loads.
import type { Frame, Stream } from "../bash/frame.ts";
import { readCmd } from "../cmd/read.ts";
import { readPowerShell } from "../powershell/read.ts";

export { windowsFileUses } from "./file-uses.ts";
export { windowsCommands } from "./nested.ts";

/** Reads a script, and gives what it would print. */
export const readWindowsScript = (shell: "powershell" | "cmd", text: string, frame: Frame): Stream =>
  shell === "cmd" ? readCmd(text, frame) : readPowerShell(text, frame);
