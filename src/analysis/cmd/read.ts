import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import { resolvePath } from "../../workspace/paths.ts";
import { fileUse, writeOf } from "../bash/file-use.ts";
import {
  type DraftCall,
  deeper,
  type Frame,
  joinStreams,
  SILENT,
  type Stream,
  subshell,
  withChanges,
} from "../bash/frame.ts";
import { newCall } from "../bash/new-call.ts";
import { readersIn, takeOutput } from "../bash/output-flow.ts";
import type { ShellState } from "../bash/state.ts";
import { hidingStatus, succeededSince } from "../bash/status.ts";
import { readProgram } from "../bash/syntax.ts";
import { getVariable, setVariable } from "../windows/environment.ts";
import { addEquivalent } from "../windows/equivalent.ts";
import { atAnyDepth } from "../windows/file-uses.ts";
import { asPath, readSwitches, splitWords, withSlashes } from "../windows/words.ts";
import { cmdEquivalent } from "./commands.ts";
import { type Node, parseCmd, type Redirect } from "./parse.ts";

type NodeOf<Type extends Node["type"]> = Extract<Node, { type: Type }>;

/** `%NAME%`, `!NAME!`, `%%i` or `%i` of a loop, and `%1` of a script. A `~` and its letters pick part of a path. */
const VARIABLE = /%([\w()]+)(:[^%\n]*)?%|!(\w+)!|%%?(~[fdpnxs]*)?([a-z\d*])/gi;
/** These need no space after them: `cd..`, `rd/s`, `echo.`. */
const ATTACHED = /^(cd|chdir|rd|rmdir|del|dir|echo)(?=[./\\])/i;

const takesOutput = ({ operator, descriptor }: Redirect): boolean => operator !== "<" && descriptor === 1;

/** Reads a script for cmd, and gives what it would print. */
export function readCmd(text: string, frame: Frame): Stream {
  frame.line.spend(text.length);
  const lines = parseCmd(text);
  const read = (line: Node): Stream =>
    hidingStatus(line === lines.at(-1) ? undefined : "other", frame, () => new LineReader().read(line, frame));
  return joinStreams(lines.map(read));
}

class LineReader {
  /** cmd expands `%NAME%` before it runs a line, so a `set` on that line comes too late. These are the old values. */
  private readonly before = new Map<string, string>();
  private readonly loopValues = new Map<string, string>();

  read(node: Node, frame: Frame): Stream {
    const first = frame.line.calls.length;
    const output = this.readNode(node, frame);
    const toFile = "redirects" in node && node.redirects.some(takesOutput);
    if (toFile) takeOutput(frame.line.calls.slice(first));
    return toFile ? SILENT : output;
  }

  private readNode(node: Node, frame: Frame): Stream {
    frame.line.spend(16);
    switch (node.type) {
      case "list":
        return this.list(node, frame);
      case "pipeline":
        return this.pipeline(node, frame);
      case "if":
        return this.branches(node, frame);
      case "for":
        return this.loop(node, frame);
      case "group": {
        const output = this.list(
          { type: "list", steps: node.body, operators: node.body.slice(1).map(() => "&") },
          deeper(frame),
        );
        return node.redirects.length > 0
          ? this.redirect(node, newCall([""], node.source, frame), output, frame)
          : output;
      }
      case "command": {
        const { calls } = frame.line;
        const first = calls.length;
        const output = this.command(node, frame);
        return this.redirect(node, calls[first] ?? newCall([""], node.source, frame), output, frame);
      }
    }
  }

  /** What follows `&&` is taken to run. What follows `||` may or may not. */
  private list({ steps, operators }: NodeOf<"list">, frame: Frame): Stream {
    const lastBreak = operators.findLastIndex((operator) => operator !== "&&");
    let first = frame.line.calls.length;
    const read = (step: Node, index: number): Stream => {
      if (operators[index - 1] === "||") return this.branches({ type: "if", whenFalse: step }, frame);
      if (operators[index - 1] === "&") first = frame.line.calls.length;
      const inner = withChanges(frame, { succeeded: succeededSince(first, frame) });
      return hidingStatus(index <= lastBreak ? "other" : undefined, frame, () => this.read(step, inner));
    };
    return joinStreams(steps.map(read));
  }

  private branches({ exists, whenTrue, whenFalse }: NodeOf<"if">, frame: Frame): Stream {
    const tested = exists === undefined ? [] : [resolvePath(frame.state.cwd, this.path(exists, frame))];
    const read = (arm: Node | undefined, absent: string[]): ShellState => {
      const inner = subshell(frame, { absent: [...frame.absent, ...absent] });
      if (arm) hidingStatus("other", frame, () => this.read(arm, inner));
      return inner.state;
    };
    frame.state.merge([read(whenTrue, []), read(whenFalse, tested)]);
    return { text: UNKNOWN };
  }

  private path(text: string, frame: Frame): string {
    return asPath(splitWords(this.expand(text, frame)).join(" "));
  }

  private pipeline({ stages }: NodeOf<"pipeline">, frame: Frame): Stream {
    if (stages.length === 1) return this.read(stages[0] as Node, frame);
    let { input } = frame;
    for (const stage of stages) {
      const first = frame.line.calls.length;
      const inner = subshell(frame, { input });
      const output = hidingStatus(stage === stages.at(-1) ? undefined : "pipe", frame, () => this.read(stage, inner));
      const from = frame.line.calls.slice(first);
      if (stage !== stages[0]) takeOutput(input?.from ?? [], readersIn(from));
      input = { ...output, from };
    }
    return input ?? SILENT;
  }

  private expand(text: string, { state, line }: Frame): string {
    const expanded = text.replace(VARIABLE, (whole, name, edit, delayed, part, letter) => {
      if (delayed) return getVariable(state, delayed);
      if (name) return edit ? UNKNOWN : (this.before.get(name.toUpperCase()) ?? getVariable(state, name));
      const isArgument = /[\d*]/.test(letter);
      const value = isArgument ? state.list("@")?.[Number(letter) - 1] : this.loopValues.get(letter);
      if (value === undefined) return isArgument ? UNKNOWN : whole;
      return /^(~f?)?$/.test(part ?? "") ? value : UNKNOWN;
    });
    line.spend(expanded.length);
    return expanded;
  }

  private loop(node: NodeOf<"for">, frame: Frame): Stream {
    const { calls } = frame.line;
    const first = calls.length;
    const values = new Set(this.loopOver(node, frame));
    const sources = calls.slice(first);
    for (const value of values) {
      this.loopValues.set(node.variable, value);
      hidingStatus("other", frame, () => this.read(node.body, deeper(frame)));
    }
    // `for /f` hands its body what a command prints, such as the ids of processes.
    for (const call of calls.slice(first + sources.length)) call.variableInputs = [...call.variableInputs, ...sources];
    return { text: UNKNOWN };
  }

  private loopOver({ options, set }: NodeOf<"for">, frame: Frame): string[] {
    const { operands, switches } = readSwitches(splitWords(this.expand(options, frame)));
    const text = this.expand(set, frame).trim();
    if (switches.has("l")) return [UNKNOWN];
    if (switches.has("f")) {
      const command = /^['`](.*)['`]$/s.exec(text)?.[1]?.replace(/\^(.)/g, "$1");
      const first = frame.line.calls.length;
      const output = command ? readCmd(command, deeper(subshell(frame))) : undefined;
      takeOutput(frame.line.calls.slice(first));
      return output?.patterns ? output.text.trimEnd().split("\n") : [UNKNOWN];
    }
    const items = splitWords(text.replace(/[,;]/g, " "));
    return switches.has("r") ? items.map((item) => atAnyDepth(asPath(`${operands[0] ?? "."}/${item}`))) : items;
  }

  private command({ text, source }: NodeOf<"command">, frame: Frame): Stream {
    const line = this.expand(
      text
        .trimStart()
        .replace(/^call +/i, "")
        .replace(ATTACHED, "$1 "),
      frame,
    );
    const words = splitWords(line);
    const [first = "", ...args] = words;
    const name = first.toLowerCase();
    const rest = line.slice(first.length + 1);
    if (name === "" || name.startsWith(":")) return SILENT;
    if (name === "echo") return this.echo(rest, text, newCall(words, source, frame), frame);
    if (name === "set") return this.set(rest, newCall(words, source, frame), frame);
    if (name === "start") return this.start(rest, newCall(words, source, frame), frame);

    const { state, line: whole } = frame;
    const isFolder = (path: string): boolean => whole.lookups.isFolder(resolvePath(state.cwd, path));
    const equivalent = /^[a-z]:$/.test(name) ? ["cd", `${first}/${UNKNOWN}`] : cmdEquivalent(name, args, isFolder);
    if (equivalent) return addEquivalent(equivalent, newCall(words, source, frame), frame).output;
    // Windows' `find` searches inside files, and `find /c` only counts.
    if (name === "find" && /^[/"]/.test(rest)) {
      const { operands, switches } = readSwitches(args);
      const [pattern = "", ...files] = operands;
      const grep = ["grep", switches.has("c") ? "-cF" : "-F", "-e", pattern, ...files.map(asPath)];
      return addEquivalent(grep, newCall(["find.exe"], source, frame), frame).output;
    }
    // cmd looks for a script in the current folder first.
    const program = /^[^\\/]+\.bat$/.test(name) ? `./${first}` : first;
    return readProgram(withSlashes([program, ...args]), source, frame, []);
  }

  private echo(text: string, unexpanded: string, call: DraftCall, frame: Frame): Stream {
    const names = [...unexpanded.matchAll(VARIABLE)].flatMap((match) => match[1] ?? match[3] ?? []);
    const unknown = names.filter((name) => !isKnown(getVariable(frame.state, name)));
    if (unknown.length > 0) addEquivalent(["printenv", ...unknown], call, frame);
    return { text: `${text === "." ? "" : text}\n` };
  }

  private set(text: string, call: DraftCall, frame: Frame): Stream {
    const [, option, name = "", value] =
      /^ *(\/[ap] *)?([^=]*)(?:=(.*))?$/is.exec(text.replace(/^ *"(.*)".*$/s, "$1")) ?? [];
    if (value === undefined) return addEquivalent(["printenv", ...splitWords(name)], call, frame).output;
    const key = name.toUpperCase();
    if (!this.before.has(key)) this.before.set(key, getVariable(frame.state, key));
    // `set A=1 && b` keeps the space in the value, but the programs that read such values trim them.
    setVariable(frame.state, name, option ? UNKNOWN : value.trimEnd());
    return SILENT;
  }

  /** The first word in quotes is the window's title. */
  private start(text: string, call: DraftCall, frame: Frame): Stream {
    const command = text.replace(/^(?: *\/\w+)* *(?:"[^"]*")?(?: *\/\w+(?= ))*/, "");
    const inner = deeper(subshell(frame, { parent: call }));
    hidingStatus("background", frame, () => readCmd(command, inner));
    return SILENT;
  }

  private redirect({ redirects }: { redirects: Redirect[] }, call: DraftCall, output: Stream, frame: Frame): Stream {
    for (const { operator, descriptor, target } of redirects) {
      const path = this.path(target, frame);
      if (path.toLowerCase() === "nul") continue;
      if (operator === "<") call.files.push(fileUse("read", frame.state.cwd, path));
      else call.files.push(...writeOf(frame.state.cwd, path, operator === ">>", descriptor === 1 ? output : undefined));
    }
    return output;
  }
}
