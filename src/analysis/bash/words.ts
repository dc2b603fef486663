import path from "node:path";
import type { HereDoc, ParsedScript, Word, WordPart } from "unbash";
import { UNKNOWN } from "../../core/unknown.ts";
import { expandBraces, markBraces } from "./braces.ts";
import { type DraftCall, deeper, type Frame, type Stream } from "./frame.ts";
import { addSources, noSources, takeOutput } from "./output-flow.ts";
import { givenWhole, parameter, variable } from "./parameters.ts";

/** The name that bash gives to a process substitution. */
export const SUBSTITUTED_FILE = "/dev/fd/63";

export type RunScript = (script: ParsedScript, frame: Frame) => Stream;

/** Builds the words that one written word becomes. */
class WordBuilder {
  readonly done: string[] = [];
  private current: string | undefined;

  append(text: string): void {
    this.current = (this.current ?? "") + text;
  }

  /** Several values are several words, joined at the ends to what stands beside them. */
  appendEach(values: readonly string[]): void {
    values.forEach((value, index) => {
      if (index > 0) this.end();
      this.append(value);
    });
  }

  appendSplit(text: string): void {
    text.split(/[ \t\n]+/).forEach((piece, index) => {
      if (index > 0) this.end();
      if (piece) this.append(piece);
    });
  }

  end(): string[] {
    if (this.current !== undefined) this.done.push(this.current);
    this.current = undefined;
    return this.done;
  }
}

/** Expands the words of one command as the shell would, and reads the commands inside them. */
export class Expander {
  /** The calls whose output went into the words. */
  readonly inputs: DraftCall[] = [];
  /** Where the words' text came from. */
  sources = noSources();
  /** What the last `<(…)` prints. */
  substituted: Stream | undefined;
  private frame: Frame;
  private namesProgram = false;
  private readonly run: RunScript;

  constructor(frame: Frame, run: RunScript) {
    this.frame = frame;
    this.run = run;
  }

  /** As an argument: split, with braces expanded. Patterns stay as they are written. */
  words(word: Word): string[] {
    const words = this.expand(word, true);
    return word.parts?.some((part) => part.type === "BraceExpansion")
      ? words.flatMap((each) => expandBraces(each, (work) => this.frame.line.spend(work)))
      : words;
  }

  /** As a command's first word, where `${GIT:-git}` is git or something that stands in for it. */
  program(word: Word): string[] {
    this.namesProgram = true;
    const words = this.words(word);
    this.namesProgram = false;
    return words;
  }

  /** As the value of an assignment or a redirect. */
  text(word: Word): string {
    return this.expand(word, false).join(" ");
  }

  hereDoc({ body, delimiter, operator }: HereDoc): string {
    let text = body.text;
    if (body.parts) {
      const builder = new WordBuilder();
      for (const part of body.parts) this.addPart(part, builder, false);
      text = builder.end().join(" ");
    } else if (!delimiter?.quoted) {
      text = text.replace(/\\([$`\\])|\\\n/g, "$1");
    }
    this.frame.line.spend(text.length);
    return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
  }

  /** Reads the commands inside syntax whose value is not needed, such as arithmetic or a test. */
  visit(node: object | undefined): void {
    const pending: unknown[] = [node];
    while (pending.length > 0) {
      const next = pending.pop() as { type?: string; script?: ParsedScript; parts?: WordPart[] } | undefined;
      if (typeof next !== "object" || next === null) continue;
      if (next.type === "Word") this.text(next as Word);
      else if (next.script) this.output(next.script);
      else if (next.parts) for (const part of next.parts) this.addPart(part, new WordBuilder(), false);
      else for (const child of Object.values(next).reverse()) pending.push(child);
    }
  }

  private expand(word: Word, split: boolean): string[] {
    const builder = new WordBuilder();
    const parts = word.parts ?? [{ type: "Literal", value: word.value, text: word.text, pos: 0, end: 0 }];
    parts.forEach((part, index) => {
      if (index === 0 && part.type === "Literal") builder.append(this.withHome(part.text, part.value));
      else this.addPart(part, builder, split);
    });
    const words = builder.end();
    for (const each of words) this.frame.line.spend(each.length + 1);
    return words;
  }

  private withHome(written: string, value: string): string {
    const tilde = /^(\w+=)?~([\w.+-]*)(?=\/|$)/.exec(written);
    if (!tilde) return value;
    const [whole, name = "", user] = tilde;
    const { state } = this.frame;
    const own = { "": "HOME", "+": "PWD", "-": "OLDPWD" }[user as "" | "+" | "-"];
    const folder = typeof own === "string" ? state.get(own) : path.posix.join(state.get("HOME"), "..", user ?? "");
    return name + folder + value.slice(whole.length);
  }

  private addPart(part: WordPart, builder: WordBuilder, split: boolean): void {
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
      case "AnsiCQuoted":
        builder.append(part.value);
        break;
      case "DoubleQuoted":
      case "LocaleString":
        if (part.parts.length === 0) builder.append("");
        for (const inner of part.parts) this.addPart(inner, builder, false);
        break;
      case "Glob":
      case "ExtendedGlob":
        this.visit(part);
        // `!(keep)` matches nearly everything, and so does zsh's `*(N)`.
        builder.append(/^!\(|^\*\([DN./]+\)$/.test(part.text) ? "*" : part.text);
        break;
      case "BraceExpansion":
        this.addBraces(part, builder, split ? markBraces : (text) => text);
        break;
      case "ArithmeticExpansion":
        this.visit(part.expression);
        builder.append(UNKNOWN);
        break;
      case "ProcessSubstitution":
        this.substituted = this.output(part.script);
        builder.append(SUBSTITUTED_FILE);
        break;
      default: {
        const values = this.valuesOf(part);
        if (split) builder.appendSplit(values.join(" "));
        else builder.appendEach(values);
      }
    }
  }

  private addBraces(
    part: WordPart & { type: "BraceExpansion" },
    builder: WordBuilder,
    mark: (text: string) => string,
  ): void {
    const withHomes = (text: string): string =>
      mark(text).replace(/(?<=^|\uE001)~(?=\/)/g, () => this.withHome("~", "~"));
    builder.append(mark("{"));
    if (!part.parts) builder.append(withHomes(part.text.slice(1, -1)));
    for (const inner of part.parts ?? []) {
      if (inner.type === "Literal") builder.append(withHomes(inner.text));
      else this.addPart(inner, builder, false);
    }
    builder.append(mark("}"));
  }

  private valuesOf(
    part: WordPart & { type: "SimpleExpansion" | "ParameterExpansion" | "CommandExpansion" },
  ): readonly string[] {
    if (part.type === "CommandExpansion") return [withoutLastNewlines(this.output(part.script).text)];
    const outer = this.frame;
    const name = part.type === "SimpleExpansion" ? part.text.slice(1) : givenWhole(part, outer.state);
    if (name) addSources(this.sources, outer.state.sourcesOf(name));
    if (part.type === "SimpleExpansion") return variable(part.text.slice(1), outer.state);
    this.frame = deeper(outer);
    const values = parameter(part, outer.state, (word) => this.text(word), this.namesProgram);
    this.frame = outer;
    return values;
  }

  private output(script: ParsedScript | undefined): Stream {
    if (!script) return { text: UNKNOWN };
    const { calls } = this.frame.line;
    const first = calls.length;
    const stream = this.run(script, this.frame);
    const from = calls.slice(first);
    this.inputs.push(...from);
    addSources(this.sources, { calls: takeOutput(from) });
    return { ...stream, from };
  }
}

function withoutLastNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}
