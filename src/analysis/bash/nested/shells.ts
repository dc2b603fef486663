import { UNKNOWN } from "../../../core/unknown.ts";
import { baseProgram, LANGUAGES, SHELLS, shellArguments } from "../../programs/interpreters.ts";
import { POWERSHELLS } from "../../programs/powershell.ts";
import { windowsCommands } from "../../windows/read.lazy.ts";
import type { DraftCall, NestedCommand, Stream } from "../frame.ts";
import { SUBSTITUTED_FILE } from "../words.ts";

const WINDOWS_RUNNERS = [...POWERSHELLS, "cmd", "findstr", "forfiles", "tskill", "wmic"];

function scriptIn(call: DraftCall, file: string, args: string[], substituted: Stream | undefined): NestedCommand[] {
  const fromInput = file === "-" || file === "/dev/stdin";
  if (!fromInput && file !== SUBSTITUTED_FILE) return [];
  call.runsInput = true;
  const script = fromInput ? call.stdin : substituted?.text;
  return script === undefined ? [] : [{ script, args, drainsInput: fromInput }];
}

function inline(call: DraftCall, script: string, args?: string[], zeroth?: string): NestedCommand[] {
  // As in `sh -c "$(curl …)"`, where a substitution is the whole command.
  call.runsInput = script.trim() === UNKNOWN;
  return [{ script, args, ...(zeroth !== undefined && { env: { "0": zeroth } }) }];
}

/** The script that a shell, `eval` or `source` is handed on the line. A script in a file is read by `scriptFileCommands`. */
export function shellCommands(call: DraftCall, substituted: Stream | undefined): NestedCommand[] | undefined {
  const { program, args } = call;
  if (program === "eval") return inline(call, (args[0] === "--" ? args.slice(1) : args).join(" "));
  if (program === "source" || program === ".") return scriptIn(call, args[0] ?? "", [], substituted);
  if (LANGUAGES.includes(baseProgram(program)) && call.options.every(({ value }) => value === undefined)) {
    call.runsInput = ["-", SUBSTITUTED_FILE].includes(call.operands[0] ?? "-");
  }
  if (WINDOWS_RUNNERS.includes(program)) return windowsCommands(call);
  if (!SHELLS.includes(program)) return undefined;

  const own = shellArguments(args);
  const [first = "-", ...rest] = own.operands;
  if (own.has("-n", "--version", "--help")) return [];
  if (own.has("-c")) return inline(call, first, rest.slice(1), rest[0]);
  return own.has("-s") ? scriptIn(call, "-", own.operands, substituted) : scriptIn(call, first, rest, substituted);
}
