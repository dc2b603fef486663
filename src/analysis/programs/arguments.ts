import type { Arguments, Option } from "../../core/call.ts";
import { memoize } from "../../lib/memoize.ts";
import { entryOf } from "../../lib/table.ts";
import { wordsIn } from "../../lib/text.ts";
import type { Program } from "./program.ts";

interface OptionSpec {
  name: string;
  value: "none" | "required" | "attached";
}
type OptionTable = Map<string, OptionSpec>;

/** Each spelling's option. Built on first use, so that a program that never runs costs nothing. */
const tableFor = memoize((options) => {
  const table: OptionTable = new Map();
  for (const entry of wordsIn(options)) {
    const [names = "", suffix] = entry.split("=");
    const spellings = names.split("|");
    const value = suffix === undefined ? "none" : suffix === "?" ? "attached" : "required";
    const option: OptionSpec = { name: spellings.at(-1) ?? names, value };
    for (const spelling of spellings) table.set(spelling, option);
  }
  return table;
});

const tableOf = ({ options = "" }: Program): OptionTable => tableFor(options);

function byPrefix(table: OptionTable, prefix: string): OptionSpec | undefined {
  const fits = new Set([...table].filter(([spelling]) => spelling.startsWith(prefix)).map(([, option]) => option));
  return fits.size === 1 ? [...fits][0] : undefined;
}

/** Reads a program's arguments by the description of its options. */
export class ParsedArguments implements Arguments {
  subcommand: string | undefined;
  operands: string[] = [];
  dashes: number | undefined;
  options: Option[] = [];
  possibleValues: string[] = [];
  /** The description in force: the subcommand's, once it is known. */
  private described: Program;
  private readonly outer: Program;

  constructor(args: readonly string[], program: Program = {}) {
    this.outer = program;
    this.described = program;
    const rest = args.toReversed();
    let optionsEnded = false;
    for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
      if (!optionsEnded && word === "--") {
        optionsEnded = true;
        this.dashes = this.operands.length;
      } else if (!optionsEnded && word.length > 1 && word.startsWith("-")) {
        if (word.startsWith("--") || this.isSingleDashLong(word)) this.readLong(word, rest);
        else this.readCluster(word, rest);
      } else if (this.awaitsSubcommand()) {
        this.subcommand = word;
        this.described = entryOf(program.subcommands, word) ?? program;
      } else {
        this.operands.push(word);
        optionsEnded ||= this.described.stopsAtOperand === true;
      }
    }
  }

  has(...names: string[]): boolean {
    return this.options.some((option) => this.isAmong(option, names));
  }

  values(...names: string[]): string[] {
    const values: string[] = [];
    for (const option of this.options) {
      if (option.value !== undefined && this.isAmong(option, names)) values.push(option.value);
    }
    return values;
  }

  private isAmong(option: Option, names: string[]): boolean {
    return names.some((name) => {
      const own = tableOf(this.described).get(name);
      const outer = tableOf(this.outer).get(name);
      if (!option.global) return option.name === (own?.name ?? outer?.name ?? name);
      // `git -c x=y switch` has no `-c` in the sense that `switch` gives it.
      return (!own || own.name === outer?.name) && option.name === (outer?.name ?? name);
    });
  }

  private awaitsSubcommand(): boolean {
    return this.outer.subcommands !== undefined && this.subcommand === undefined;
  }

  private isSingleDashLong(word: string): boolean {
    const name = word.split("=", 1)[0] ?? word;
    return (this.described.singleDash ?? this.outer.singleDash) === true || (name.length > 2 && !!this.exact(name));
  }

  /** Most tools take their global options after the subcommand too; those that abbreviate, like git, do not. */
  private exact(name: string): OptionSpec | undefined {
    const own = tableOf(this.described).get(name);
    return own ?? (this.abbreviates() ? undefined : tableOf(this.outer).get(name));
  }

  private abbreviates(): boolean {
    return (this.described.abbreviates ?? this.outer.abbreviates) === true;
  }

  private readLong(word: string, rest: string[]): void {
    const equals = word.indexOf("=");
    const name = equals < 0 ? word : word.slice(0, equals);
    const table = tableOf(this.described);
    const find = (long: string): OptionSpec | undefined =>
      this.exact(long) ?? (this.abbreviates() ? byPrefix(table, long) : undefined);
    const option = find(name);
    if (this.abbreviates() && this.options.length > 0) {
      const full = option?.name ?? name;
      const opposite = find(full.startsWith("--no-") ? `--${full.slice(5)}` : `--no-${full.slice(2)}`);
      if (opposite) this.options = this.options.filter((each) => each.name !== opposite.name);
    }
    const value = equals >= 0 ? word.slice(equals + 1) : option?.value === "required" ? rest.pop() : undefined;
    if (!option && equals < 0 && !name.startsWith("--no-")) this.notePossibleValue(rest);
    this.add(option?.name ?? name, value);
  }

  private readCluster(word: string, rest: string[]): void {
    for (let index = 1; index < word.length; index++) {
      const letter = `-${word[index]}`;
      const option = this.exact(letter);
      if (option && option.value !== "none") {
        const attached = word.slice(index + 1).replace(/^=(?=.)/s, "");
        this.add(option.name, attached || (option.value === "required" ? rest.pop() : undefined));
        return;
      }
      if (!option && index === word.length - 1) this.notePossibleValue(rest);
      this.add(option?.name ?? letter, undefined);
    }
  }

  private notePossibleValue(rest: string[]): void {
    const next = rest.at(-1);
    if (next !== undefined && !next.startsWith("-")) this.possibleValues.push(next);
  }

  private add(name: string, value: string | undefined): void {
    this.options.push({ name, value, global: this.awaitsSubcommand() });
  }
}
