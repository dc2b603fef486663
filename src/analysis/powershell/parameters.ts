import { memoize } from "../../lib/memoize.ts";
import { wordsIn } from "../../lib/text.ts";
import type { Arguments } from "./run.ts";
import { combined, newValue, textOf, type Value } from "./value.ts";

/** `-Name`, `-Name:value`, or a value alone. */
export type Argument = { name: string; value?: Value } | { name?: undefined; value: Value };

interface ParameterSpec {
  spellings: string[];
  takesValue: boolean;
  position: number | undefined;
}

const TRUE = newValue("True");
export const PATH = "Path|LiteralPath|PSPath|LP=0";
export const FILTERS = "Filter= Include= Exclude=";
const COMMON = `WhatIf|wi Confirm|cf Verbose|vb Debug|db ErrorAction|ea= WarningAction|wa= InformationAction|infa=
  ProgressAction|proga= ErrorVariable|ev= WarningVariable|wv= OutVariable|ov= OutBuffer|ob= PipelineVariable|pv=`;

/**
 * A cmdlet's parameters are separated by white space. The names of one are joined by `|`, and the first is its main
 * one. `=` after them takes a value, and a digit after that is its position: `Path|LiteralPath=0 Filter= Recurse`.
 */
const specsOf = memoize((parameters): ParameterSpec[] =>
  wordsIn(`${parameters} ${COMMON}`).map((entry) => {
    const [names = "", position] = entry.toLowerCase().split("=");
    return {
      spellings: names.split("|"),
      takesValue: position !== undefined,
      position: position ? Number(position) : undefined,
    };
  }),
);

/** Any prefix of a name stands for it. */
function specNamed(name: string, specs: ParameterSpec[]): ParameterSpec[] {
  const exact = specs.filter(({ spellings }) => spellings.includes(name));
  return exact.length > 0 ? exact : specs.filter(({ spellings }) => spellings.some((each) => each.startsWith(name)));
}

/** Whether each name among the arguments means exactly one parameter of the cmdlet. */
export const fitsParameters = (args: readonly Argument[], parameters: string): boolean =>
  args.every(({ name }) => name === undefined || specNamed(name.toLowerCase(), specsOf(parameters)).length === 1);

/** Gives each argument to its parameter, by main name in lower case. A name that is not listed takes the next value. */
export function bindArguments(args: readonly Argument[], parameters = ""): Arguments {
  const specs = specsOf(parameters);
  const named = new Map<string, Value>();
  const positional: Value[] = [];
  for (let index = 0; index < args.length; index++) {
    const { name, value } = args[index] as Argument;
    if (name === undefined) {
      positional.push(value);
      continue;
    }
    const [spec] = parameters ? specNamed(name.toLowerCase(), specs) : [];
    const next = args[index + 1];
    const takesNext = !value && spec?.takesValue !== false && next !== undefined && next.name === undefined;
    named.set(
      spec?.spellings[0] ?? name.toLowerCase(),
      value ?? (takesNext ? args[++index]?.value : undefined) ?? TRUE,
    );
  }
  const open = specs.filter(({ spellings: [name = ""], position }) => position !== undefined && !named.has(name));
  for (const [index, { spellings }] of open.entries()) {
    // PowerShell refuses a value that has no place. The last parameter takes it here, which judges more and never less.
    const values = positional.splice(0, index === open.length - 1 ? positional.length : 1);
    if (values.length > 0) named.set(spellings[0] ?? "", combined(values));
  }
  return { named, positional };
}

/** A word that another program passed. */
export const wordArgument = (word: string): Argument =>
  /^-[a-z]\w*$/i.test(word) ? { name: word.slice(1) } : { value: newValue(word) };

/** The words that a program gets for these arguments. */
export const wordsOf = (args: readonly Argument[]): string[] =>
  args.flatMap(({ name, value }) => (name === undefined ? value.items : `-${name}${value ? `:${textOf(value)}` : ""}`));
