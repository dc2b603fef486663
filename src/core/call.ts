import type { Edit } from "./action.ts";

/** A program's arguments, read by what its options mean. Any word may hold `UNKNOWN` parts. */
export interface Arguments {
  /** The first operand, for a program that is described as having subcommands. */
  subcommand: string | undefined;
  /** The words that are neither options, their values nor the subcommand. */
  operands: string[];
  /** Where `--` stood among the operands, if it did. */
  dashes: number | undefined;
  /** In order, under their main spelling. `global` ones stood before the subcommand. */
  options: { name: string; value: string | undefined; global: boolean }[];
  /** Whether any of these options is in force, under any of its spellings. */
  has(...names: string[]): boolean;
  /** Every value given to these options, in order. */
  values(...names: string[]): string[];
}

/** One program that a command line would really run. Wrappers are calls too, ahead of what they wrap. */
export interface Call extends Arguments {
  /** The base name: `git` for `/usr/bin/git`. Empty for a bare redirect. */
  program: string;
  args: string[];
  /** The simple command that holds it, as it was written. */
  text: string;
  /** Absolute, and after options such as `git -C`. */
  cwd: string;
  /** Variables that the line itself sets or exports for this call. */
  env: Record<string, string>;
  /** Its standard input, where that is text on the line. */
  stdin: string | undefined;
  /** The calls whose output it takes in: earlier in its pipeline, or substituted into its words. */
  inputs: Call[];
  /** The call just before it on the line. */
  previous: Call | undefined;
  /** The wrapper, shell or package script that runs it. */
  parent: Call | undefined;
  /** It runs on another machine or in a container, where local facts do not hold. */
  remote: boolean;
  /** It takes its program text from its inputs, as in `curl … | sh` or `bash <(curl …)`. */
  runsInput: boolean;
  /** It only prints what it reads, and that is counted, tested or thrown away, as in `cat file | wc -l`. */
  unseen: boolean;
  /** It will not run: its line starts with `cd FOLDER &&`, and there is no such folder. */
  unreached: boolean;
  /** The path that `mktemp` makes, under the name that the rest of the line knows it by. */
  made: string | undefined;
  files: FileUse[];
}

/** One thing that a file tool or a call does to one path. */
export interface FileUse {
  /** `read` shows, searches or sends the content; `copy` takes it to another local file. */
  access: "read" | "copy" | "write" | "delete";
  /** Absolute. It may hold `UNKNOWN` parts. */
  path: string;
  /** The path is a shell pattern. */
  glob?: boolean;
  /** What the pattern matches on disk, where that was looked up. Each match is also a use of its own. */
  matches?: string[];
  /** It reaches all that lies under the path. */
  recursive?: boolean;
  /** If the path is a link, it is the folder behind it that is emptied. */
  throughLink?: boolean;
  /** Only some entries under the path, as with `find -name … -delete`; `names` holds their patterns where known. */
  filtered?: boolean;
  names?: string[];
  /** A write that keeps what the file holds (an append, `cp -n`), or a delete that is half of a move. */
  keepsContent?: boolean;
  /** For a write: the change, where its text is known beforehand. */
  edit?: Edit;
  /** For a write: the file that is copied or moved here. */
  source?: string;
}

/** The calls before this one on its line, first to last: at most the `most` nearest, to keep a long line quick. */
export function callsBefore(call: Call, most = Number.POSITIVE_INFINITY): Call[] {
  const calls: Call[] = [];
  for (let each = call.previous; each && calls.length < most; each = each.previous) calls.push(each);
  return calls.reverse();
}
