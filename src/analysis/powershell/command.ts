import { UNKNOWN } from "../../core/unknown.ts";
import { deeper, withChanges } from "../bash/frame.ts";
import { hidesItsInput, onlyPrints, SEARCHERS } from "../bash/hidden-output.ts";
import { newCall } from "../bash/new-call.ts";
import { readProgram } from "../bash/syntax.ts";
import { cmdEquivalent } from "../cmd/commands.ts";
import { POWERSHELLS } from "../programs/powershell.ts";
import { readSwitches, withSlashes } from "../windows/words.ts";
import { type Cmdlet, cmdletNamed } from "./cmdlets/index.ts";
import { Invocation, outputValue, streamOf } from "./cmdlets/invocation.ts";
import { stopProcesses } from "./cmdlets/processes.ts";
import { cloudCmdlet } from "./cmdlets/services.ts";
import { evaluate } from "./evaluate.ts";
import { searched, send } from "./exposure.ts";
import { type Argument, bindArguments, fitsParameters, wordsOf } from "./parameters.ts";
import { runBlock } from "./run.ts";
import { branchOf, type Context, Scope } from "./scope.ts";
import type { Expression, Parameter, Stage } from "./syntax.ts";
import { combined, derived, isFalse, NOTHING, newValue, textOf, type Value } from "./value.ts";

type Command = Extract<Stage, { type: "command" }>;

/** Aliases of cmdlets in Windows PowerShell, but programs elsewhere. The arguments tell which is meant. */
const ALSO_PROGRAMS = /^(rm|rmdir|cp|mv|cat|ls|kill|ps|sort|tee|diff|curl|wget|sc)$/;

function argumentsOf(written: Expression | Parameter, context: Context): Argument[] {
  if (written.type === "parameter")
    return [{ name: written.name, value: written.value && evaluate(written.value, context) }];
  const value = evaluate(written, context);
  if (written.type !== "variable" || !written.splat || !value.table) return [{ value }];
  return [...value.table].map(([name, each]) => ({ name, value: each }));
}

function meansCmdlet(name: string, cmdlet: Cmdlet, args: Argument[]): boolean {
  if (!ALSO_PROGRAMS.test(name)) return true;
  if (name === "curl" || name === "wget")
    return args.some((each) => /^(uri|method|body|headers|outfile|usebasicparsing)$/i.test(each.name ?? ""));
  return fitsParameters(args, cmdlet.parameters) && !wordsOf(args).some((word) => /^-[-\d]/.test(word));
}

/** Runs a program that is no cmdlet. */
export function runProgram(
  words: string[],
  text: string,
  given: Value,
  input: Value | undefined,
  { frame }: Context,
): Value {
  const { calls } = frame.line;
  const first = calls.length;
  const home = (word: string): string => word.replace(/^~(?=[\\/]|$)/, () => frame.state.get("HOME"));
  const inner = withChanges(frame, { input: input && streamOf(input) });
  const output = readProgram(withSlashes(words.map(home)), text, inner, [...given.calls]);
  // Behind a chain of wrappers, it is the last call that prints.
  const isChain = calls.slice(first + 1).every(({ parent, previous }) => parent === previous);
  const call = calls.at(isChain ? -1 : first);
  if (!call) return NOTHING;
  const value = outputValue(call, output);
  send(given);
  if (!input || hidesItsInput(call)) return value;
  if (SEARCHERS.includes(call.program)) return searched(input, call, value);
  if (onlyPrints(call)) return { ...value, ...derived(value.items, input, value) };
  send(input);
  return value;
}

/** Reads one command of a pipeline: a script block, a function, a cmdlet or a program. */
export function runCommand(command: Command, input: Value | undefined, context: Context): Value {
  const { frame, scope } = context;
  const written = evaluate(command.name, context);
  const target = scope.get(`alias:${textOf(written)}`) ?? written;
  const args = command.args.flatMap((each) => argumentsOf(each, context));
  const name = textOf(target)
    .toLowerCase()
    .replace(/^microsoft\.powershell\.\w+\\/, "");
  const values = args.flatMap(({ value }) => value ?? []);
  const start = (program: string): Invocation =>
    new Invocation(newCall([program, ...wordsOf(args)], command.source, frame), input, context);

  const block = target.block ?? (frame.active.includes(name) ? undefined : scope.functionNamed(name));
  if (block) {
    const { call } = start(target.block ? "" : name);
    // As in `& ([scriptblock]::Create((irm …)))`.
    if (target.calls.length > 0) Object.assign(call, { runsInput: true, inputs: target.calls });
    const inner = {
      frame: deeper(frame, { active: target.block ? frame.active : [...frame.active, name] }),
      scope: new Scope(scope),
    };
    if (input) inner.scope.set("_", input);
    return runBlock(block, bindArguments(args), inner);
  }

  // These are built-in functions that change the folder.
  const folder = /^cd(\.\.|\\|~)$|^([a-z]:)$/.exec(name);
  if (folder) {
    const it = start(name);
    return it.run(["cd", ...it.paths(newValue(folder[1] ?? `${folder[2]}/${UNKNOWN}`))]);
  }
  const cmdlet = cmdletNamed(name) ?? cloudCmdlet(name);
  if (cmdlet && args.some((each) => each.name === "?")) return NOTHING;
  // `rd /s /q x` is cmd's syntax. PowerShell refuses it, but the client may be running cmd.
  if (
    /^(rd|rmdir|del|erase)$/.test(name) &&
    ["s", "q"].some((each) => readSwitches(wordsOf(args)).switches.has(each))
  ) {
    const it = start(name);
    return it.run(cmdEquivalent(name, wordsOf(args), it.isFolder) ?? []);
  }
  if (cmdlet && meansCmdlet(name, cmdlet, args)) {
    const it = start(cmdlet.name).with(bindArguments(args, cmdlet.parameters));
    const isDryRun = it.named.has("whatif") ? it.has("whatif") : !isFalse(scope.get("WhatIfPreference") ?? NOTHING);
    return isDryRun && cmdlet.changes ? NOTHING : cmdlet.run(it);
  }

  const processes = values.find(({ kind }) => kind === "processes" || kind === "command lines");
  if (processes && /^(taskkill|kill)(\.exe)?$/.test(name)) return stopProcesses(processes, start(""));
  const output = runProgram(
    [textOf(target) || UNKNOWN, ...wordsOf(args)],
    command.source,
    combined(values),
    input,
    context,
  );
  // A block that is handed to `pwsh`, or to a cmdlet such as `Start-Job`, runs there.
  const mayRunBlocks = POWERSHELLS.includes(name.replace(/\.exe$/, "")) || /^\w+-\w+$/.test(name);
  const blocks = mayRunBlocks ? values.flatMap((value) => value.block ?? []) : [];
  return combined([output, ...blocks.map((each) => runBlock(each, bindArguments([]), branchOf(context)))]);
}
