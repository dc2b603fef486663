import {
  type AndOr,
  type CompoundList,
  type If,
  type ParsedScript,
  type PipelineNode,
  parse,
  type Statement,
} from "unbash";
import { UNKNOWN } from "../../core/unknown.ts";
import { caseArms, comparisonOf } from "./conditions.ts";
import { absentWhen, startedInMissingFolder } from "./file-tests.ts";
import {
  type DraftCall,
  deeper,
  type Frame,
  joinStreams,
  nestedTooDeeply,
  SILENT,
  type Stream,
  subshell,
  withChanges,
} from "./frame.ts";
import { markHiddenStages } from "./hidden-output.ts";
import { newCall } from "./new-call.ts";
import { readersIn, takeOutput } from "./output-flow.ts";
import { readRedirects } from "./redirects.ts";
import { invoke, readSimpleCommand, type Syntax } from "./simple-command.ts";
import { hasShellOption, hidingStatus, succeededSince } from "./status.ts";
import { Expander } from "./words.ts";
import { withoutZshSyntax } from "./zsh.lazy.ts";

type Node = PipelineNode | AndOr | CompoundList | Statement;
type NodeOf<Type extends Node["type"]> = Extract<Node, { type: Type }>;

const MAX_INPUTS = 64;

const expander = (frame: Frame): Expander => new Expander(frame, readSubstitution);
const readSubstitution = (script: ParsedScript, frame: Frame): Stream =>
  hidingStatus("other", frame, () => readScript(script, subshell(frame), "new shell"));
const SYNTAX: Syntax = { expander, readNode, readText };

/** Reads a script's text, and gives what it would print. */
export function readText(text: string, frame: Frame, shell: "new shell" | "same shell"): Stream {
  frame.line.spend(text.length);
  return readScript(parse(text), withChanges(frame, { source: text }), shell);
}

/** Reads one program and all that it runs, from words that another shell's reader has expanded. */
export function readProgram(argv: readonly string[], text: string, frame: Frame, inputs: DraftCall[]): Stream {
  const words = expander(frame);
  words.inputs.push(...inputs);
  return invoke(argv, frame, { text, words, syntax: SYNTAX });
}

/** A script that bash would refuse is read as zsh, if that makes all of it parse. */
function inEitherShell(script: ParsedScript, source: string): { script: ParsedScript; source: string } {
  if (!script.errors?.length) return { script, source };
  const text = withoutZshSyntax(source.slice(script.pos, script.end));
  const retried = parse(text);
  return retried.errors?.length ? { script, source } : { script: retried, source: text };
}

function readScript(parsed: ParsedScript, outer: Frame, shell: "new shell" | "same shell"): Stream {
  const { script, source } = inEitherShell(parsed, parsed.source ?? outer.source);
  const frame = deeper(outer, { source });
  const error = script.errors?.[0];
  if (script.errors?.some(({ message }) => /nesting/i.test(message))) {
    throw nestedTooDeeply();
  }
  const { unparsed } = frame.line;
  const before = unparsed.length;
  const output = readList(script.commands, frame);
  // A quote that is left open leaves the `$(…)` around it open too, and has been noted already.
  if (error && !(error.message === "unterminated command substitution" && unparsed.length > before)) {
    const broken = script.commands.findLast(({ pos }) => pos <= error.pos)?.pos ?? error.pos;
    // The lines of a command that stand before its open quote have been read.
    const start = /^unterminated \w+ quote/.test(error.message) ? source.lastIndexOf("\n", error.pos) + 1 : broken;
    unparsed.push(source.slice(Math.max(broken, start), script.end));
  }
  if (shell === "new shell") readTraps(frame);
  return output;
}

/** Only the last statement gives a list its status. `set -e` ends the list at a failure, but not at one before `&&`. */
function readList(statements: readonly Statement[], frame: Frame): Stream {
  const read = (statement: Statement, index: number): Stream => {
    const counts =
      index === statements.length - 1 || (statement.command.type !== "AndOr" && hasShellOption("errexit", frame));
    return hidingStatus(counts ? undefined : "other", frame, () => readNode(statement, frame));
  };
  return joinStreams(statements.map(read));
}

function readTraps(frame: Frame): void {
  for (const trap of frame.state.traps.splice(0))
    hidingStatus("other", frame, () => readText(trap, frame, "same shell"));
}

function readNode(node: Node, frame: Frame): Stream {
  frame.line.spend(16);
  switch (node.type) {
    case "Statement":
      if (!node.background) return readNode(node.command, frame);
      return hidingStatus("background", frame, () => readNode(node.command, subshell(frame)));
    case "Command":
      return readSimpleCommand(node, frame, SYNTAX);
    case "CompoundList":
      return readList(node.commands, deeper(frame));
    case "Pipeline": {
      const isNegated = node.prefixes.some(({ type }) => type === "Negation");
      return hidingStatus(isNegated ? "other" : undefined, frame, () => readPipeline(node, frame));
    }
    case "AndOr":
      return readAndOr(node, frame);
    case "BraceGroup":
      return readNode(node.body, frame);
    case "Subshell":
    case "Coproc": {
      const inner = subshell(frame);
      const output = readNode(node.body, inner);
      readTraps(inner);
      return output;
    }
    case "Redirected":
      return readRedirected(node, frame);
    case "Function":
      frame.state.define(node, frame.source);
      return SILENT;
    case "TestCommand":
    case "ArithmeticCommand":
      expander(frame).visit(node.expression);
      return SILENT;
    case "If":
      hidingStatus("other", frame, () => readIf(node, frame));
      return { text: UNKNOWN };
    case "Case":
      readBranches(caseArms(node, expander(frame), frame), frame);
      return { text: UNKNOWN };
    default:
      hidingStatus("other", frame, () => readLoop(node, frame));
      return { text: UNKNOWN };
  }
}

function readPipeline({ commands }: NodeOf<"Pipeline">, frame: Frame): Stream {
  if (commands.length <= 1) return commands[0] ? readNode(commands[0], frame) : SILENT;
  const { calls } = frame.line;
  const first = calls.length;
  let input = frame.input;
  let printing: DraftCall[] = [];
  for (const command of commands) {
    const start = calls.length;
    const cause = command === commands.at(-1) || hasShellOption("pipefail", frame) ? undefined : "pipe";
    const stage = subshell(frame, { input });
    const { text, patterns, files } = hidingStatus(cause, frame, () => readNode(command, stage));
    const added = calls.slice(start);
    takeOutput(printing, readersIn(added));
    printing = added;
    input = { text, patterns, files, from: calls.slice(Math.max(first, calls.length - MAX_INPUTS)) };
  }
  // Only where each stage is one plain call is it sure that each feeds the next.
  const stages = input?.from?.filter(({ parent }) => parent === frame.parent) ?? [];
  if (stages.length === commands.length && commands.every(({ type }) => type === "Command")) markHiddenStages(stages);
  return input ?? SILENT;
}

/** What follows `&&` is taken to run. What follows `||` may or may not, and is not part of the output. */
function readAndOr({ commands, operators }: AndOr, frame: Frame): Stream {
  const outputs: Stream[] = [];
  let { unreachable } = frame;
  const first = frame.line.calls.length;
  const lastFallback = operators.lastIndexOf("||");
  commands.forEach((command, index) => {
    const fallback = operators[index - 1] === "||";
    const absent = absentWhen(commands[index - 1], !fallback, frame);
    if (fallback) {
      readBranches([{ body: command, absent }, {}], frame);
      return;
    }
    const { ended } = frame.state;
    const inner = withChanges(frame, { absent, unreachable, succeeded: succeededSince(first, frame) });
    const cause = index <= lastFallback ? "other" : undefined;
    outputs.push(hidingStatus(cause, frame, () => readNode(command, inner)));
    if (index > 0) frame.state.ended = ended;
    else unreachable ||= !operators.includes("||") && startedInMissingFolder(frame);
  });
  return joinStreams(outputs);
}

function readIf(node: If, frame: Frame): void {
  const test = (arm: Pick<If, "clause">): Node | undefined => arm.clause.commands.at(-1)?.command;
  const branches = [];
  for (const arm of [node, ...node.elif]) {
    readNode(arm.clause, frame);
    const holds = comparisonOf(test(arm), expander(frame), frame);
    if (holds !== false) branches.push({ body: arm.then, absent: absentWhen(test(arm), true, frame) });
    if (holds) {
      readBranches(branches, frame);
      return;
    }
  }
  readBranches([...branches, { body: node.else, absent: absentWhen(test(node), false, frame) }], frame);
}

function readBranches(branches: { body?: Node; absent?: string[] }[], frame: Frame): void {
  const states = branches.map(({ body, absent = frame.absent }) => {
    const inner = subshell(frame, { absent });
    if (body) hidingStatus("other", frame, () => readNode(body, inner));
    return inner.state;
  });
  frame.state.merge(states);
}

/** A loop's body is read once for each value that is known to pass through it, else once. */
function readLoop(node: NodeOf<"For" | "Select" | "While" | "ArithmeticFor">, frame: Frame): void {
  const { state, input } = frame;
  const { ended } = state;
  if (node.type === "ArithmeticFor") {
    expander(frame).visit([node.initialize, node.test, node.update]);
    readNode(node.body, withChanges(frame, { repeats: true }));
  } else if (node.type === "While") {
    for (const line of new Set(input?.text.trimEnd().split("\n") ?? [UNKNOWN])) {
      readNode(node.clause, withChanges(frame, { input: input && { ...input, text: line } }));
      readNode(node.body, withChanges(frame, { input: undefined, repeats: true }));
    }
  } else {
    const words = expander(frame);
    const values = node.wordlist?.flatMap((word) => words.words(word)) ?? state.list("@") ?? [UNKNOWN];
    for (const value of new Set(values)) {
      state.set(node.name.value, value);
      state.setSources(node.name.value, {
        producers: [...words.inputs, ...words.sources.producers],
        files: words.sources.files,
      });
      readNode(node.body, withChanges(frame, { repeats: true }));
    }
  }
  state.ended = ended;
}

function readRedirected(node: NodeOf<"Redirected">, frame: Frame): Stream {
  const redirects = readRedirects(node.redirects, expander(frame), frame);
  const first = frame.line.calls.length;
  const output = readNode(node.command, withChanges(frame, { input: redirects.input ?? frame.input }));
  if (redirects.hidesOutput) takeOutput(frame.line.calls.slice(first));
  const files = redirects.fileUses(output);
  if (files.length > 0) newCall([""], frame.source.slice(node.pos, node.end), frame).files = files;
  return redirects.takesOutput ? SILENT : output;
}
