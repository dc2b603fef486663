import type { Arguments, Call } from "../core/call.ts";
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
 */
export function findPhrase(
  call: Call,
  phrases: string | undefined,
  words: readonly string[] = wordsOf(call),
): Phrase | undefined {
  for (const phrase of phrases?.split(",") ?? []) {
    const parts = wordsIn(phrase).map((part) => part.split("|"));
    const wanted = parts.filter(([first]) => !first?.startsWith("-"));
    const fits =
      wanted.length <= words.length &&
      wanted.every((choices, index) => choices[0] === "*" || choices.includes(words[index] ?? "")) &&
      parts.every((choices) => wanted.includes(choices) || isOn(call, ...choices));
    if (fits) {
      return { name: [call.program, ...words.slice(0, wanted.length)].join(" "), rest: words.slice(wanted.length) };
    }
  }
  return undefined;
}

/** Whether one of these switches is given, and not as `--switch=false` or the like. */
export function isOn(call: Call, ...names: string[]): boolean {
  return names.some((name) => call.has(name) && !/^(?:false|none|no|0)$/i.test(call.values(name).at(-1) ?? ""));
}

/** Whether the call only shows its help, its version or what it would do. A described `-h HOST` is no call for help. */
export function isDryRun(call: Call): boolean {
  const { args, options } = call;
  const helps = options.some(
    ({ name, value }) => (name === "-h" || name === "-help") && value === undefined && args.includes(name),
  );
  const tellsVersion = args.length === 1 && /^(?:--version|-v|-V)$/.test(args[0] ?? "");
  return helps || tellsVersion || isOn(call, "--dry-run", "--dryrun", "--dryRun");
}
