import type { CallWords } from "../../../core/call.ts";
import { UNKNOWN } from "../../../core/unknown.ts";
import { baseProgram, LANGUAGES, SHELLS, shellArguments } from "../../programs/interpreters.ts";
import { POWERSHELLS } from "../../programs/powershell.ts";
import { windowsCommands } from "../../windows/read.lazy.ts";
import type { DraftCall, NestedCommand, Stream } from "../frame.ts";
import { SUBSTITUTED_FILE } from "../words.ts";

const WINDOWS_RUNNERS = [...POWERSHELLS, "cmd", "findstr", "forfiles", "tskill", "wmic"];

/** Where a shell gets its script, and the parameters that the script sees. */
interface HandedScript {
  /** The script itself if `isInline`, and otherwise the name of its file. */
  word: string;
  isInline?: boolean;
  args?: readonly string[];
  env?: Record<string, string>;
}

/** What the words of a shell, `eval` or `source` say about its script. Undefined if the call runs none. */
export function handedScript({ program, args }: CallWords): HandedScript | undefined {
  if (program === "eval") return { word: (args[0] === "--" ? args.slice(1) : args).join(" "), isInline: true };
  if (program === "source" || program === ".") return { word: args[0] ?? "", args: args.slice(1) };
  if (!SHELLS.includes(program)) return undefined;
  const own = shellArguments(args);
  const [word = "-", ...rest] = own.operands;
  if (own.has("-n", "--version", "--help")) return undefined;
  if (!own.has("-c")) return own.has("-s") ? { word: "-", args: own.operands } : { word, args: rest };
  const [zeroth, ...others] = rest;
  return { word, isInline: true, args: others, ...(zeroth !== undefined && { env: { "0": zeroth } }) };
}

function scriptIn(call: DraftCall, { word, args }: HandedScript, substituted: Stream | undefined): NestedCommand[] {
  const fromInput = word === "-" || word === "/dev/stdin";
  if (!fromInput && word !== SUBSTITUTED_FILE) return [];
  call.runsInput = true;
  const script = fromInput ? call.stdin : substituted?.text;
  return script === undefined ? [] : [{ script, args, drainsInput: fromInput }];
}

function inline(call: DraftCall, { word: script, args, env }: HandedScript): NestedCommand[] {
  // As in `sh -c "$(curl …)"`, where a substitution is the whole command.
  call.runsInput = script.trim() === UNKNOWN;
  return [{ script, args, env }];
}

/** The script that a shell, `eval` or `source` is handed on the line. A script in a file is read by `scriptFileCommands`. */
export function shellCommands(call: DraftCall, substituted: Stream | undefined): NestedCommand[] | undefined {
  const { program } = call;
  const handed = handedScript(call);
  if (handed) return handed.isInline ? inline(call, handed) : scriptIn(call, handed, substituted);
  if (LANGUAGES.includes(baseProgram(program)) && call.options.every(({ value }) => value === undefined)) {
    call.runsInput = ["-", SUBSTITUTED_FILE].includes(call.operands[0] ?? "-");
  }
  if (WINDOWS_RUNNERS.includes(program)) return windowsCommands(call);
  return SHELLS.includes(program) ? [] : undefined;
}
