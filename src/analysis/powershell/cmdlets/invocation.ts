import { isKnown } from "../../../core/unknown.ts";
import { resolvePath } from "../../../workspace/paths.ts";
import { writeOf } from "../../bash/file-use.ts";
import { type DraftCall, type Stream, withChanges } from "../../bash/frame.ts";
import { addEquivalent } from "../../windows/equivalent.ts";
import { asPath } from "../../windows/words.ts";
import { hide } from "../exposure.ts";
import type { Arguments } from "../run.ts";
import type { Context } from "../scope.ts";
import { isFalse, NOTHING, textOf, type Value } from "../value.ts";

/** A path on one of PowerShell's other drives, such as `Env:` or the registry's `HKCU:`. */
const NOT_A_FILE = /^(?!temp:)[a-z]{2,}:/i;

export const streamOf = ({ items, kind, calls }: Value): Stream => ({
  text: items.map((item) => `${item}\n`).join(""),
  patterns: kind === "files",
  from: [...calls],
});

/** What a call prints, as a value that has not reached the screen yet. */
export function outputValue(call: DraftCall, { text, patterns }: Stream): Value {
  hide(call);
  const items = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return { items, kind: patterns ? "files" : undefined, calls: [call], variables: [] };
}

/** One call of a cmdlet, with what it needs to say which POSIX command does the same. */
export class Invocation {
  readonly call: DraftCall;
  /** What the pipeline hands it. */
  readonly input: Value | undefined;
  readonly context: Context;
  named: Arguments["named"] = new Map();
  positional: Arguments["positional"] = [];

  constructor(call: DraftCall, input: Value | undefined, context: Context) {
    this.call = call;
    this.input = input;
    this.context = context;
  }

  with({ named, positional }: Arguments): this {
    this.named = named;
    this.positional = positional;
    return this;
  }

  /** A parameter's value, by its main name in lower case. */
  get(name: string): Value | undefined {
    return this.named.get(name);
  }

  text(name: string): string {
    return textOf(this.get(name));
  }

  /** Whether a switch is on. */
  has(name: string): boolean {
    return !isFalse(this.get(name) ?? NOTHING);
  }

  /** The files that a value names, with forward slashes and `~` expanded. */
  readonly paths = (value: Value | undefined): string[] => {
    const { state } = this.context.frame;
    return (value?.items ?? [])
      .map((item) => item.replace(/^(?:[\w.]+\\)?filesystem::/i, ""))
      .filter((item) => item !== "" && !NOT_A_FILE.test(item))
      .map((item) =>
        asPath(item).replace(/^~(?=\/|$)|^temp:/i, (at) =>
          at === "~" ? state.get("HOME") : `${state.get("TMPDIR")}/`,
        ),
      );
  };

  /** The files that `-Path` names, or else those that the pipeline hands it. */
  get targets(): string[] {
    return this.paths(this.get("path") ?? this.input);
  }

  readonly isFolder = (path: string): boolean => {
    const { state, line, remote } = this.context.frame;
    const absolute = resolvePath(state.cwd, path);
    return !remote && isKnown(absolute) && line.lookups.isFolder(absolute);
  };

  /** Adds the POSIX call that does the same, and gives what that prints. */
  run(words: readonly string[], input?: Value): Value {
    const frame = withChanges(this.context.frame, { input: input && streamOf(input) });
    const { call, output } = addEquivalent(words, this.call, frame);
    return outputValue(call, output);
  }

  write(target: Value | undefined, content: Value, append: boolean): Value {
    this.run(["tee", ...(append ? ["-a"] : []), ...this.paths(target)], content);
    return NOTHING;
  }

  redirect(target: Value, content: Value, append: boolean): void {
    const { cwd } = this.context.frame.state;
    this.call.files.push(...this.paths(target).flatMap((path) => writeOf(cwd, path, append, streamOf(content))));
  }
}
