import type { Arguments, CallWords } from "../core/call.ts";
import { wordsIn } from "../lib/text.ts";

export interface Phrase {
  /** The program with the words that matched, such as `prisma migrate reset`. */
  name: string;
  /** The operands after them. */
  rest: string[];
}

export const wordsOf = ({ subcommand, operands }: Arguments): string[] =>
  subcommand === undefined ? [...operands] : [subcommand, ...operands];

/**
 * The first of the comma-separated `phrases` that the call starts with. In a phrase, `a|b` is either word, `*` is
 * any word, and an option must be in force: `volume rm|prune, compose down --volumes`. An empty phrase fits any call.
 * A word that may be the value of an unknown option is read both ways.
 */
export function findPhrase(
  call: CallWords,
  phrases: string | undefined,
  words: readonly string[] = wordsOf(call),
): Phrase | undefined {
  for (const phrase of phrases?.split(",") ?? []) {
    const parts = wordsIn(phrase).map((part) => part.split("|"));
    const wanted = parts.filter(([first]) => !first?.startsWith("-"));
    const found = match(wanted, words, call);
    if (found && parts.every((choices) => wanted.includes(choices) || isOn(call, ...choices))) return found;
  }
  return undefined;
}

function match(wanted: string[][], words: readonly string[], call: CallWords): Phrase | undefined {
  const matched = [call.program];
  let next = 0;
  for (const choices of wanted) {
    const fits = (word: string): boolean => choices[0] === "*" || choices.includes(word);
    const at = words.findIndex((word, index) => index >= next && (fits(word) || !call.possibleValues.includes(word)));
    const word = words[at];
    if (word === undefined || !fits(word)) return undefined;
    matched.push(word);
    next = at + 1;
  }
  return { name: matched.join(" "), rest: words.slice(next) };
}

/** Whether one of these switches is given, and not undone as in `--switch=false`, `--switch false` or `--no-switch`. */
export function isOn(call: CallWords, ...names: string[]): boolean {
  const { args } = call;
  return names.some((name) => {
    if (!call.has(name) || /^(?:false|none|no|0)$/i.test(call.values(name).at(-1) ?? "")) return false;
    const at = args.lastIndexOf(name);
    return at < 0 || (args[at + 1] !== "false" && !args.includes(name.replace("--", "--no-"), at + 1));
  });
}

/** Whether the call only shows its help, its version or what it would do. A described `-h HOST` is no call for help. */
export function isDryRun(call: CallWords): boolean {
  const { args, options } = call;
  const helps = options.some(
    ({ name, value }) => (name === "-h" || name === "-help") && value === undefined && args.includes(name),
  );
  const tellsVersion = args.length === 1 && /^(?:--version|-v|-V)$/.test(args[0] ?? "");
  return helps || tellsVersion || isOn(call, "--dry-run", "--dryrun", "--dryRun");
}
