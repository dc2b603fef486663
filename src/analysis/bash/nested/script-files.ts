import path from "node:path";
import type { Shell } from "../../../core/action.ts";
import type { Call } from "../../../core/call.ts";
import { isKnown } from "../../../core/unknown.ts";
import { resolvePath } from "../../../workspace/paths.ts";
import { SHELLS } from "../../programs/interpreters.ts";
import type { Lookups, NestedCommand } from "../frame.ts";
import { handedScript } from "./shells.ts";

const SHEBANG = /^#!\s*\S*?(\w+)(?:[ \t]+-\S+)*(?:[ \t]+(\w+))?(?=\s|$)/;
const SHELL_FILE = /\.(?:ba|z|k)?sh$/;
const WINDOWS_SHELLS: Record<string, Shell> = { ".ps1": "powershell", ".bat": "cmd", ".cmd": "cmd" };
/** Sourcing such a file loads secrets, which must stay out of Guard's messages and log. */
const SETTINGS_FILE = /^\.env|\.env$|^\.dev\.vars|secret|credential/i;

/** Whether a file that is run by its path is for a shell. One with no `#!` line is, unless it is a binary. */
function isForShell(text: string, file: string): boolean {
  const [, program, underEnv] = SHEBANG.exec(text) ?? [];
  if (program === undefined) return SHELL_FILE.test(file) || path.extname(file) === "";
  return SHELLS.includes(program === "env" ? (underEnv ?? "") : program);
}

/** The files whose text is put in place of a script, as in `eval "$(cat a.sh)"` and `source <(cat a.sh)`. */
function substitutedFiles({ inputs }: Call): string[] {
  if (!inputs.every(({ program, remote }) => program === "cat" && !remote)) return [];
  const files = inputs.flatMap((cat) => cat.operands.map((file) => resolvePath(cat.cwd, file)));
  return files.filter((file) => !SETTINGS_FILE.test(path.basename(file)));
}

/** The new or changed shell scripts that a call runs: by their path, or handed or piped to a shell. */
export function scriptFileCommands(call: Call, lookups: Lookups): NestedCommand[] {
  const { program, script } = call;
  const isSourced = program === "source" || program === ".";
  const isShell = isSourced || SHELLS.includes(program);
  if (program === "fish") return [];
  const handed = call.runsInput && handedScript(call);
  if (handed) {
    const drainsInput = call.stdinFiles.length > 0;
    return (drainsInput ? call.stdinFiles : substitutedFiles(call)).flatMap((file) => {
      const text = isKnown(file) ? lookups.newScript(file, call) : undefined;
      return text === undefined ? [] : [{ script: text, args: handed.args, env: handed.env, drainsInput, key: file }];
    });
  }
  if (!script || call.remote) return [];
  const shell = WINDOWS_SHELLS[path.extname(script.path).toLowerCase()];
  if (!(isShell || shell || path.basename(script.path).toLowerCase() === program)) return [];
  const file = resolvePath(call.cwd, script.path);
  if (!isKnown(file) || (isSourced && SETTINGS_FILE.test(path.basename(file)))) return [];
  const text = lookups.newScript(file, call);
  if (text === undefined || !(isShell || shell || isForShell(text, file))) return [];
  return [{ script: text, shell, args: script.args, file: script.path, key: file }];
}
