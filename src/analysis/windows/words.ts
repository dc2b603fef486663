// A Windows program gets its arguments as one line of text, and splits that line itself.

/** The words of a command line. Only double quotes group, and they are dropped. */
export const splitWords = (line: string): string[] =>
  (line.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ""));

/** The line that a program gets when it is started with these words. */
export const joinWords = (words: readonly string[]): string =>
  words.map((word) => (/\s/.test(word) && !word.includes('"') ? `"${word}"` : word)).join(" ");

/** A word that is sure to be a path, with forward slashes. `*.*` names every file, with or without a dot. */
export const asPath = (word: string): string =>
  word
    .replaceAll("\\", "/")
    .replace(/(?<=^|\/)\*\.\*$/, "*")
    .replace(/^-/, "./-");

/** These read their own arguments the Windows way, where a slash starts an option, or hand them to another shell. */
const KEEPS_BACKSLASHES = /(?:^|[\\/])(?:cmd|powershell|pwsh|wsl|(?:ba|z)?sh|ssh|robocopy|xcopy|findstr)(?:\.exe)?$/i;
const STARTS_AS_PATH = /^(?:[a-z]:|\.{1,2}|~|\\)\\|^\//i;

/** A program's words, with forward slashes in those that look like paths. Code and prose are left alone. */
export function withSlashes([program = "", ...args]: readonly string[]): string[] {
  const isPath = (word: string): boolean =>
    !/["\n|]/.test(word) && (STARTS_AS_PATH.test(word) || !/[\s'^$]/.test(word));
  const converted = KEEPS_BACKSLASHES.test(program)
    ? args
    : args.map((word) => (isPath(word) ? word.replaceAll("\\", "/") : word));
  return [program.replaceAll("\\", "/"), ...converted];
}

export interface Switches {
  operands: string[];
  /** In lower case, without the slash or the value: `a` for `/A:H`. */
  switches: Set<string>;
}

/** Parts the switches of cmd's own commands, such as `/s` and `/s/q`, from the operands. Git Bash doubles the slash. */
export function readSwitches(words: readonly string[]): Switches {
  const isSwitch = (word: string): boolean => /^\/?(?:\/-?[a-z?]{1,2}(?::[^/]*)?)+$/i.test(word);
  const names = words.filter(isSwitch).flatMap((word) =>
    word
      .toLowerCase()
      .replace(/:[^/]*/g, "")
      .split("/"),
  );
  return { operands: words.filter((word) => !isSwitch(word)), switches: new Set(names) };
}
