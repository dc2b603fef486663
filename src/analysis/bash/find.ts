import type { Call } from "../../core/call.ts";
import { UNKNOWN } from "../../core/unknown.ts";

/** Joins a folder to the pattern of what a search finds at any depth under it. */
export const ANY_DEPTH = "/**";

/** What a `find` or `fd` call would pick, and do with it. */
export interface Search {
  /** A pattern for each kind of path that it finds: all under a folder, names under it, or unknown ones. */
  found: string[];
  /** It leaves out none of the files that those patterns match. */
  exact: boolean;
  deletes: boolean;
  commands: string[][];
}

const RUNS = /^-(exec|execdir|ok|okdir)$/;
const NAMES = /^-i?name$/;
const NARROWS_BY_VALUE =
  /^-(i?(path|wholename|regex|lname)|[acmB](time|min)|[ac]?newer\w*|size|perm|user|group|[ug]id|inum|samefile|links|used|fstype)$/;
const NARROWS = ["-empty", "-nouser", "-nogroup"];
const TAKES_VALUE = /^-(maxdepth|mindepth|x?type|regextype|printf|fprint0?|fls|D)$/;

const leavesOut = (word: string): boolean =>
  ["!", "-not", "-prune", "-maxdepth", "-mindepth", ...NARROWS].includes(word) || NARROWS_BY_VALUE.test(word);

function patterns(roots: string[], names: string[], narrowed: boolean): string[] {
  const tails = names.length > 0 ? names.map((name) => `/${name}`) : [narrowed ? `/${UNKNOWN}` : ""];
  return (roots.length > 0 ? roots : ["."]).flatMap((root) => tails.map((tail) => root + ANY_DEPTH + tail));
}

function readFind(args: readonly string[]): Search {
  const rest = args.toReversed();
  while (/^-([HLPEXdsx]+|O\d)$/.test(rest.at(-1) ?? "")) rest.pop();
  const roots: string[] = [];
  while (rest.length > 0 && !/^[-(!]/.test(rest.at(-1) ?? "")) roots.push(rest.pop() as string);

  const commands: string[][] = [];
  let names: string[] = [];
  let [narrowed, deletes, deletesAll, previous] = [false, false, false, ""];
  for (let word = rest.pop(); word !== undefined; word = rest.pop()) {
    const negated = previous === "!" || previous === "-not";
    if (RUNS.test(word)) {
      const command: string[] = [];
      while (rest.length > 0 && rest.at(-1) !== ";" && !(rest.at(-1) === "+" && command.at(-1) === "{}")) {
        command.push(rest.pop() as string);
      }
      commands.push(command);
    } else if (NAMES.test(word) || NARROWS_BY_VALUE.test(word)) {
      const value = rest.pop() ?? "";
      // Leaving a few things out still takes nearly everything.
      if (!negated && value !== "*") {
        narrowed = true;
        if (NAMES.test(word)) names.push(value);
      }
    } else if (TAKES_VALUE.test(word)) {
      narrowed = (rest.pop() === "l" && !negated) || narrowed;
    } else if (word === "-prune" && /^-or?$/.test(rest.at(-1) ?? "")) {
      [names, narrowed] = [[], false];
    } else {
      deletes ||= word === "-delete";
      // Only the tests before it, back to the last `-o`, limit what it deletes.
      deletesAll ||= word === "-delete" && (!narrowed || /^-or?$/.test(previous));
      narrowed ||= NARROWS.includes(word) && !negated;
    }
    previous = word;
  }
  if (deletesAll) [names, narrowed] = [[], false];
  return { found: patterns(roots, names, narrowed), exact: !args.some(leavesOut), deletes, commands };
}

function readFd(call: Call): Search {
  const start = call.args.findIndex((word) => /^(-[xX]|--exec|--exec-batch)$/.test(word));
  const command = start < 0 ? [] : call.args.slice(start + 1);
  const own = call.operands.slice(0, call.operands.length - command.filter((word) => !word.startsWith("-")).length);
  const [pattern = ".", ...roots] = own;
  const names = call.has("--glob") ? [pattern] : call.values("--extension").map((extension) => `*.${extension}`);
  const commands = start < 0 ? [] : [command.some((word) => word.includes("{}")) ? command : [...command, "{}"]];
  return { found: patterns(roots, names, pattern !== "." && pattern !== ""), exact: false, deletes: false, commands };
}

export function searchOf(call: Call): Search | undefined {
  if (call.program === "find" || call.program === "gfind") return readFind(call.args);
  return call.program === "fd" || call.program === "fdfind" ? readFd(call) : undefined;
}

/** Whether a call is handed all that an exact search finds, by `-exec` or through `xargs`. */
export function takesAllFound({ parent }: Call): boolean {
  const source = parent?.program === "xargs" ? parent.inputs.at(-1) : parent;
  const search = source && searchOf(source);
  return search?.exact === true && search.commands.length <= 1;
}
