import type { Call, FileUse } from "../../core/call.ts";
import { memoize } from "../../lib/memoize.ts";
import { ParsedArguments } from "../programs/arguments.ts";
import { describeProgram } from "../programs/index.ts";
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
export const family: (program: string) => string = memoize(
  (program) =>
    INTERPRETERS.find(
      (name) => program.startsWith(name) && (program === name || VERSION.test(program.slice(name.length))),
    ) ?? program,
);

class ReadCall extends ParsedArguments implements Call {
  readonly program: string;
  readonly args: string[];
  readonly text: string;
  cwd: string;
  readonly env: Call["env"];
  readonly stdin: string | undefined;
  readonly inputs: Call[];
  readonly previous: Call | undefined;
  readonly parent: Call | undefined;
  readonly remote: boolean;
  readonly unreached: boolean;
  runsInput = false;
  unseen = false;
  made: string | undefined = undefined;
  files: FileUse[] = [];

  constructor(words: string[], text: string, frame: Frame, inputs: Call[]) {
    const { reading, state, input } = frame;
    const program = programName(words[0] ?? "");
    const args = words.slice(1);
    const description = describeProgram(family(program));
    super(args, description);
    this.program = program;
    this.args = args;
    this.text = text;
    this.cwd = state.cwd;
    for (const { name, global, value = "" } of this.options) {
      if (name === description?.chdir && (global || !description.abbreviates)) this.cwd = resolvePath(this.cwd, value);
    }
    this.env = state.exported;
    this.stdin = input?.patterns ? undefined : input?.text;
    this.inputs = input?.from ? [...input.from, ...inputs] : inputs;
    this.previous = reading.calls.at(-1);
    this.parent = frame.parent;
    this.remote = frame.remote;
    this.unreached = frame.unreached;
  }
}

/** Adds a call to the reading. */
export function newCall(words: string[], text: string, frame: Frame, inputs: Call[] = []): Call {
  frame.reading.spend(words.length + inputs.length);
  const call = new ReadCall(words, text, frame, inputs);
  frame.reading.add(call);
  return call;
}
