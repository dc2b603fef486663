import path from "node:path";
import type { Call, CallWords } from "../core/call.ts";
import { ParsedArguments } from "./programs/arguments.ts";

/** A program with arguments whose options nobody has described. */
export const callWords = (program: string, args: readonly string[], cwd: string): CallWords =>
  Object.assign(new ParsedArguments(args), { program, args, cwd });

/** `bash deploy.sh` and `python manage.py flush --help` as calls of the script itself, whose options they are. */
export function scriptCall({ script, program: own, cwd }: Call): CallWords | undefined {
  const program = path.basename(script?.path ?? "").toLowerCase();
  if (!script || program === own) return undefined;
  return callWords(program, script.args, cwd);
}
