import type { Assignment, Command, CompoundList, PipelineNode } from "unbash";
import type { Call } from "../../core/call.ts";
import { UNKNOWN } from "../../core/unknown.ts";
import { readWindowsScript } from "../windows/read.lazy.ts";
import { applyBuiltin } from "./builtins.ts";
import { fileUsesOf } from "./file-uses.ts";
import { type DraftCall, deeper, type Frame, type NestedCommand, SILENT, type Stream, withChanges } from "./frame.ts";
import { hidesItsInput, loadedBy, printedFrom, SEARCHERS } from "./hidden-output.ts";
import { nestedCommands } from "./nested/index.ts";
import { newCall } from "./new-call.ts";
import { outputOf } from "./output.ts";
import { giveTo, noSources, takeOutput } from "./output-flow.ts";
import { readRedirects } from "./redirects.ts";
import { ShellState } from "./state.ts";
import type { Expander } from "./words.ts";

/** The walk over syntax, which a command re-enters through its substitutions, functions and scripts. */
export interface Syntax {
  expander(frame: Frame): Expander;
  readNode(node: PipelineNode | CompoundList, frame: Frame): Stream;
  readText(text: string, frame: Frame, shell: "new shell" | "same shell"): Stream;
}

interface Invocation {
  text: string;
  words: Expander;
  syntax: Syntax;
}

/** These run what they are given in the shell that they stand in. */
const SAME_SHELL = new Set(["eval", "source", ".", "command", "builtin", "time"]);
/** `export $(cat .env)` loads a file as `source` would, and shows nothing. */
const LOADERS = new Set(["export", "eval", "source", "."]);

function assign({ name, value, append, index }: Assignment, words: Expander, state: ShellState): string {
  const inputsBefore = words.inputs.length;
  const outerSources = words.sources;
  words.sources = noSources();
  words.visit(index);
  if (value.type === "ArrayValue") {
    const before = append ? (state.list(name) ?? [UNKNOWN]) : [];
    state.set(name, [...before, ...value.elements.flatMap((element) => words.words(element))]);
  } else {
    const text = words.text(value);
    state.set(name, index ? UNKNOWN : (append ? state.get(name) : "") + text);
  }
  const inputs = words.inputs.slice(inputsBefore);
  // What a program printed is known by the name that it is given.
  const variables = words.sources.calls.length > 0 ? [name] : [];
  state.setSources(name, words.sources, { producers: inputs, files: loadedBy(inputs), variables });
  words.sources = outerSources;
  return name;
}

export function readSimpleCommand(node: Command, outer: Frame, syntax: Syntax): Stream {
  const words = syntax.expander(outer);
  const argv = node.name ? words.program(node.name) : [];
  for (const arg of node.args) {
    // The parser gives assignments as arguments only to `export` and its like.
    for (const word of arg.type === "Word" ? words.words(arg) : [assign(arg, words, outer.state)]) argv.push(word);
  }
  const assignments = node.prefix.filter((each) => each.type === "Assignment");
  const temporary = argv.length > 0 && assignments.length > 0 && argv[0] !== "read";
  const state = temporary ? new ShellState(outer.state) : outer.state;
  for (const each of assignments) {
    assign(each, words, state);
    if (temporary) state.export(each.name);
  }
  if (argv.length === 0 && node.redirects.length === 0) return SILENT;

  const redirects = readRedirects(node.redirects, words, outer);
  const frame = withChanges(outer, { state, input: redirects.input ?? outer.input });
  const { calls } = frame.line;
  const first = calls.length;
  const output = invoke(argv, frame, { text: frame.source.slice(node.pos, node.end), words, syntax });

  const call = calls[first] as DraftCall;
  const own = calls.slice(first);
  // A wrapper hands its words on to the program that it runs.
  giveTo(own.findLast(({ text }) => text === call.text) ?? call, words.sources);
  if (redirects.hidesOutput) takeOutput(own);
  const hidesInput = hidesItsInput(calls.at(-1) as Call);
  call.files.push(...redirects.fileUses(output).filter(({ access }) => !(hidesInput && access === "read")));
  // `grep … >/dev/null` is the older way to write `grep -q`.
  call.outputHidden = redirects.discardsOutput && SEARCHERS.includes(call.program);
  for (const file of call.files) if (frame.absent.includes(file.path)) file.keepsContent = true;
  if (LOADERS.has(call.program) || (call.program === "env" && calls.length > first + 1)) loadedBy(words.inputs);
  if (!redirects.takesOutput) for (const file of printedFrom(call, words.sources, state)) file.access = "read";
  return redirects.takesOutput ? SILENT : output;
}

export function invoke(argv: readonly string[], frame: Frame, invocation: Invocation): Stream {
  const { line, state } = frame;
  const call = newCall(argv, invocation.text, frame, invocation.words.inputs);
  call.variableInputs = invocation.words.sources.producers;
  const name = argv[0] ?? "";
  const defined = frame.active.includes(name) ? undefined : state.functionNamed(name);
  if (defined) {
    const [positional, ended] = [state.list("@") ?? [UNKNOWN], state.ended];
    state.set("@", call.args);
    const inner = deeper(frame, { source: defined.source, active: [...frame.active, name] });
    const output = invocation.syntax.readNode(defined.node.body, inner);
    state.set("@", positional);
    state.ended = ended;
    return output;
  }
  call.files = fileUsesOf(call, line.lookups);
  if (applyBuiltin(call, frame)) return SILENT;

  const nested = nestedCommands(call, frame, invocation.words.substituted);
  const outputs = nested
    .filter(({ key }) => key === undefined || !frame.active.includes(key))
    .map((command) => readNested(command, call, frame, invocation));
  return outputs.length === 1 && outputs[0] && !nested[0]?.drainsInput ? outputs[0] : outputOf(call, frame);
}

function stateFor(command: NestedCommand, call: Call, outer: ShellState): ShellState {
  if (SAME_SHELL.has(call.program)) return outer;
  // A script sees variables that were never exported, too: judging by their value errs less than calling them empty.
  const state = new ShellState(command.remote ? undefined : outer);
  if (!command.remote) state.set("PWD", command.cwd ?? call.cwd);
  if ("script" in command) state.set("@", command.args ?? []);
  for (const [name, value] of Object.entries(command.env ?? {})) {
    state.set(name, value);
    state.export(name);
  }
  return state;
}

function readNested(command: NestedCommand, call: Call, outer: Frame, invocation: Invocation): Stream {
  const frame = deeper(outer, {
    state: stateFor(command, call, outer.state),
    parent: call,
    remote: outer.remote || command.remote === true,
    input: command.drainsInput ? undefined : outer.input,
    active: command.key ? [...outer.active, command.key] : outer.active,
  });
  if ("words" in command) return invoke(command.words, frame, invocation);
  if (command.shell && command.shell !== "bash") return readWindowsScript(command.shell, command.script, frame);
  const { state } = frame;
  const read = (): Stream =>
    invocation.syntax.readText(command.script, frame, state === outer.state ? "same shell" : "new shell");
  if (command.file === undefined) return read();
  const args = command.args?.length ? { "@": command.args } : undefined;
  return withVariables(state, { "0": [command.file], BASH_SOURCE: [command.file], ...args }, read);
}

/** A sourced script shares its caller's state, but for these variables, and its `return` ends only itself. */
function withVariables(state: ShellState, variables: Record<string, readonly string[]>, read: () => Stream): Stream {
  const { ended } = state;
  const before = Object.keys(variables).map((name) => [name, state.list(name) ?? [UNKNOWN]] as const);
  for (const [name, value] of Object.entries(variables)) state.set(name, value);
  const output = read();
  for (const [name, value] of before) state.set(name, value);
  state.ended = ended;
  return output;
}
