import type { Call } from "../core/call.ts";
import type { Workspace } from "../core/workspace.ts";
import { isWithin, projectPath, tildePath } from "../workspace/paths.ts";

/** A path as a message shows it: relative in the project, from `~` in the home folder. */
export function pathInWords(file: string, { root, home }: Workspace): string {
  if (isWithin(file, root) && file !== root && !isWithin(home, root)) return projectPath(file, root);
  return tildePath(file, home);
}

/** A call's program, or the name of the PowerShell cmdlet that was read as that program. */
export const typedName = ({ typed, program }: Call): string => typed?.split(/\s/, 1)[0] ?? program;

/** Who acts, as the subject of a message. */
export const actor = (call: Call | undefined): string =>
  call ? (call.program ? `\`${typedName(call)}\`` : "a redirect") : "this";
