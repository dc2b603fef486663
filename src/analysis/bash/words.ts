import path from "node:path";
import type { HereDoc, ParsedScript, Word, WordPart } from "unbash";
import type { Call, FileUse } from "../../core/call.ts";
import { UNKNOWN } from "../../core/unknown.ts";
import { expandBraces, markBraces } from "./braces.ts";
import { parameter, variable } from "./parameters.ts";
import { deeper, type Frame, type Stream } from "./reading.ts";

/** The name that bash gives to a process substitution. */
export const SUBSTITUTED_FILE = "/dev/fd/63";

export type RunScript = (script: ParsedScript, frame: Frame) => Stream;

/** Builds the words that one written word becomes. */
class Fields {
  readonly done: string[] = [];
  private current: string | undefined;

  append(text: string): void {
    this.current = (this.current ?? "") + text;
  }

  /** Several values are several words, joined at the ends to what stands beside them. */
  appendEach(values: string[]): void {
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
  readonly inputs: Call[] = [];
  /** The files whose text went into the words by way of a variable. */
  readonly origins = new Set<FileUse>();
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
      ? words.flatMap((each) => expandBraces(each, (work) => this.frame.reading.spend(work)))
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
      const fields = new Fields();
      for (const part of body.parts) this.addPart(part, fields, false);
      text = fields.end().join(" ");
    } else if (!delimiter?.quoted) {
      text = text.replace(/\\([$`\\])|\\\n/g, "$1");
    }
    this.frame.reading.spend(text.length);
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
      else if (next.parts) for (const part of next.parts) this.addPart(part, new Fields(), false);
      else for (const child of Object.values(next).reverse()) pending.push(child);
    }
  }

  private expand(word: Word, split: boolean): string[] {
    const fields = new Fields();
    const parts = word.parts ?? [{ type: "Literal", value: word.value, text: word.text, pos: 0, end: 0 }];
    parts.forEach((part, index) => {
      if (index === 0 && part.type === "Literal") fields.append(this.withHome(part.text, part.value));
      else this.addPart(part, fields, split);
    });
    const words = fields.end();
    for (const each of words) this.frame.reading.spend(each.length + 1);
    return words;
  }

  private withHome(written: string, value: string): string {
    const tilde = written.includes("~") && /^(\w+=)?~([\w.+-]*)(?=\/|$)/.exec(written);
    if (!tilde) return value;
    const [whole, name = "", user] = tilde;
    const { state } = this.frame;
    const own = { "": "HOME", "+": "PWD", "-": "OLDPWD" }[user as "" | "+" | "-"];
    const folder = typeof own === "string" ? state.get(own) : path.posix.join(state.get("HOME"), "..", user ?? "");
    return name + folder + value.slice(whole.length);
  }

  private addPart(part: WordPart, fields: Fields, split: boolean): void {
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
      case "AnsiCQuoted":
        fields.append(part.value);
        break;
      case "DoubleQuoted":
      case "LocaleString":
        if (part.parts.length === 0) fields.append("");
        for (const inner of part.parts) this.addPart(inner, fields, false);
        break;
      case "Glob":
      case "ExtendedGlob":
        this.visit(part);
        // `!(keep)` matches nearly everything, and so does zsh's `*(N)`.
        fields.append(/^!\(|^\*\([DN./]+\)$/.test(part.text) ? "*" : part.text);
        break;
      case "BraceExpansion":
        this.addBraces(part, fields, split ? markBraces : (text) => text);
        break;
      case "ArithmeticExpansion":
        this.visit(part.expression);
        fields.append(UNKNOWN);
        break;
      case "ProcessSubstitution":
        this.substituted = this.output(part.script);
        fields.append(SUBSTITUTED_FILE);
        break;
      default: {
        const values = this.valuesOf(part);
        if (split) fields.appendSplit(values.join(" "));
        else fields.appendEach(values);
      }
    }
  }

  private addBraces(part: WordPart & { type: "BraceExpansion" }, fields: Fields, mark: (text: string) => string): void {
    const withHomes = (text: string): string =>
      mark(text).replace(/(?<=^|\uE001)~(?=\/)/g, () => this.withHome("~", "~"));
    fields.append(mark("{"));
    if (!part.parts) fields.append(withHomes(part.text.slice(1, -1)));
    for (const inner of part.parts ?? []) {
      if (inner.type === "Literal") fields.append(withHomes(inner.text));
      else this.addPart(inner, fields, false);
    }
    fields.append(mark("}"));
  }

  private valuesOf(part: WordPart & { type: "SimpleExpansion" | "ParameterExpansion" | "CommandExpansion" }): string[] {
    if (part.type === "CommandExpansion") return [withoutLastNewlines(this.output(part.script).text)];
    const outer = this.frame;
    // `${#KEY}`, `${KEY:+set}` and `${KEY:0:4}` give next to nothing away.
    const name =
      part.type === "SimpleExpansion" ? part.text.slice(1) : part.prefix || part.operation ? "" : part.parameter;
    for (const file of outer.state.originsOf(name)) this.origins.add(file);
    if (part.type === "SimpleExpansion") return variable(name, outer.state);
    this.frame = deeper(outer);
    const values = parameter(part, outer.state, (word) => this.text(word), this.namesProgram);
    this.frame = outer;
    return values;
  }

  private output(script: ParsedScript | undefined): Stream {
    if (!script) return { text: UNKNOWN };
    const { calls } = this.frame.reading;
    const first = calls.length;
    const stream = this.run(script, this.frame);
    const from = calls.slice(first);
    this.inputs.push(...from);
    return { ...stream, from };
  }
}

function withoutLastNewlines(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return text.slice(0, end);
}
