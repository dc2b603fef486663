import type { Call } from "../model/call.ts";
import { ParsedArguments } from "./arguments.ts";
import { describeProgram } from "./programs/index.ts";
import type { Frame } from "./reading.ts";
import { resolvePath } from "./state.ts";

export const INTERPRETERS = ["python", "node", "ruby", "perl", "php"];
const VERSION = /^(js|[\d.]+)$/;

/** One name for a program however it is reached. Case is folded, as a macOS disk would. */
function programName(word: string): string {
  const name = word.slice(word.lastIndexOf("/") + 1).toLowerCase();
  return name.endsWith(".exe") || name.endsWith(".cmd") ? name.slice(0, -4) : name;
}

/** `python3.12` is read as `python` is. */
export const family = (program: string): string =>
  INTERPRETERS.find(
    (name) => program.startsWith(name) && (program === name || VERSION.test(program.slice(name.length))),
  ) ?? program;

/** Adds a call to the reading. */
export function newCall([name = "", ...args]: string[], text: string, frame: Frame, feeders: Call[] = []): Call {
  const { reading, state, input } = frame;
  const program = programName(name);
  const description = describeProgram(family(program));
  const parsed = new ParsedArguments(args, description);
  const moves = parsed.options.filter(
    (option) => option.name === description?.chdir && (option.global || !description.abbreviates),
  );
  reading.spend(args.length + feeders.length);
  const call: Call = Object.assign(parsed, {
    program,
    args,
    text,
    cwd: moves.reduce((cwd, { value = "" }) => resolvePath(cwd, value), state.cwd),
    env: state.exported,
    stdin: input?.patterns ? undefined : input?.text,
    feeders: input?.from ? [...input.from, ...feeders] : feeders,
    previous: reading.calls.at(-1),
    parent: frame.parent,
    remote: frame.remote,
    runsInput: false,
    unseen: false,
    unreached: frame.unreached === true,
    files: [],
  });
  reading.add(call);
  return call;
}
