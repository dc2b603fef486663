import type { Call, Script } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import { resolvePath } from "../../workspace/paths.ts";
import { ParsedArguments } from "../programs/arguments.ts";
import { describeProgram } from "../programs/index.ts";
import { baseProgram, scriptRunBy } from "../programs/interpreters.ts";
import type { CommandLine, DraftCall, DraftUse, Frame } from "./frame.ts";
import { noteShellOptions } from "./status.ts";

/** One name for a program however it is reached. Case is folded, as a macOS disk would. */
function programName(word: string): string {
  const name = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1).toLowerCase();
  return name.replace(/\.(exe|cmd)$/, "");
}

class ParsedCall extends ParsedArguments implements DraftCall {
  readonly program: string;
  readonly args: string[];
  readonly text: string;
  cwd: string;
  readonly env: Call["env"];
  readonly stdin: string | undefined;
  readonly stdinFiles: readonly string[];
  readonly inputs: Call[];
  variableInputs: readonly Call[] = [];
  readonly previous: Call | undefined;
  readonly parent: Call | undefined;
  readonly remote: boolean;
  readonly unreachable: boolean;
  readonly succeeded: readonly Call[];
  statusHidden: Call["statusHidden"] = undefined;
  runsInput = false;
  readers: readonly Call[] | undefined = undefined;
  variables: readonly string[] = [];
  outputHidden = false;
  tempPath: string | undefined = undefined;
  files: DraftUse[] = [];
  typed: string | undefined = undefined;
  readonly script: Script | undefined;
  readonly #line: CommandLine;
  readonly #position: number;

  constructor(words: readonly string[], text: string, frame: Frame, inputs: Call[]) {
    const { line, state, input } = frame;
    const program = programName(words[0] ?? "");
    const args = words.slice(1);
    const description = describeProgram(baseProgram(program));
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
    this.stdinFiles = input?.files ?? [];
    this.inputs = input?.from ? [...input.from, ...inputs] : inputs;
    this.previous = line.calls.at(-1);
    this.parent = frame.parent;
    this.remote = frame.remote;
    this.unreachable = frame.unreachable;
    this.succeeded = frame.succeeded;
    this.script = scriptRunBy(program, words);
    this.#line = line;
    this.#position = line.calls.length;
  }

  get git(): GitState {
    return this.#line.lookups.gitState(this.#line.calls, this.#position);
  }
}

/** Adds a call to the line. */
export function newCall(words: readonly string[], text: string, frame: Frame, inputs: Call[] = []): DraftCall {
  frame.line.spend(words.length + inputs.length);
  const call = new ParsedCall(words, text, frame, inputs);
  frame.line.add(call);
  noteShellOptions(call, frame);
  return call;
}
