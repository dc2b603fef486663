import type { Call } from "../../../core/call.ts";
import { UNKNOWN } from "../../../core/unknown.ts";
import { ParsedArguments } from "../../programs/arguments.ts";
import { family, INTERPRETERS } from "../new-call.ts";
import type { Launch, Stream } from "../reading.ts";
import { SUBSTITUTED_FILE } from "../words.ts";

export const SHELLS = ["sh", "bash", "zsh", "dash", "ksh", "mksh", "ash", "fish"];
const SHELL_OPTIONS = { options: "-o= -O= --rcfile= --init-file= --command|-c", stopsAtOperand: true };

function scriptIn(call: Call, file: string, args: string[], substituted: Stream | undefined): Launch[] {
  const fromInput = file === "-" || file === "/dev/stdin";
  if (!fromInput && file !== SUBSTITUTED_FILE) return [];
  call.runsInput = true;
  const script = fromInput ? call.stdin : substituted?.text;
  return script === undefined ? [] : [{ script, args, drainsInput: fromInput }];
}

function inline(call: Call, script: string, args?: string[], zeroth?: string): Launch[] {
  // As in `sh -c "$(curl …)"`, where a substitution is the whole command.
  call.runsInput = script.trim() === UNKNOWN;
  return [{ script, args, ...(zeroth !== undefined && { env: { "0": zeroth } }) }];
}

/** The script that a shell, `eval` or `source` is handed on the line. A script in a file is not read. */
export function shellLaunches(call: Call, substituted: Stream | undefined): Launch[] | undefined {
  const { program, args } = call;
  if (program === "eval") return inline(call, (args[0] === "--" ? args.slice(1) : args).join(" "));
  if (program === "source" || program === ".") return scriptIn(call, args[0] ?? "", [], substituted);
  if (INTERPRETERS.includes(family(program)) && call.options.every(({ value }) => value === undefined)) {
    call.runsInput = ["-", SUBSTITUTED_FILE].includes(call.operands[0] ?? "-");
  }
  if (!SHELLS.includes(program)) return undefined;

  const own = new ParsedArguments(
    args.map((word) => word.replace(/^\+([oO]|[eux]+)$/, "-$1")),
    SHELL_OPTIONS,
  );
  const [first = "-", ...rest] = own.operands;
  if (own.has("-n", "--version", "--help")) return [];
  if (own.has("-c")) return inline(call, first, rest.slice(1), rest[0]);
  return own.has("-s") ? scriptIn(call, "-", own.operands, substituted) : scriptIn(call, first, rest, substituted);
}
