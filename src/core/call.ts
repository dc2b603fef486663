import type { Edit } from "./action.ts";
import type { GitState } from "./git-state.ts";

export type Option = Readonly<{ name: string; value: string | undefined; global: boolean }>;

/** A program's arguments, read by what its options mean. Any word may hold `UNKNOWN` parts. */
export interface Arguments {
  /** The first operand, for a program that is described as having subcommands. */
  readonly subcommand: string | undefined;
  /** The words that are neither options, their values nor the subcommand. */
  readonly operands: readonly string[];
  /** Where `--` stood among the operands, if it did. */
  readonly dashes: number | undefined;
  /** The operands, or the subcommand, that follow an option which is not described, and so may be its value. */
  readonly possibleValues: readonly string[];
  /** In order, under their main spelling. `global` ones stood before the subcommand. */
  readonly options: readonly Option[];
  /** Whether any of these options is in force, under any of its spellings. */
  has(...names: string[]): boolean;
  /** Every value given to these options, in order. */
  values(...names: string[]): string[];
}

/** One program that a command line would really run. Wrappers are calls too, ahead of what they wrap. */
export interface Call extends Arguments {
  /** The base name: `git` for `/usr/bin/git`. Empty for a bare redirect. */
  readonly program: string;
  readonly args: readonly string[];
  /** The simple command that holds it, as it was written. */
  readonly text: string;
  /** The PowerShell that was typed, where `program` and `args` are the POSIX command that does the same. */
  readonly typed: string | undefined;
  /** Absolute, and after options such as `git -C`. */
  readonly cwd: string;
  /** Variables that the line itself sets or exports for this call. */
  readonly env: Readonly<Record<string, string>>;
  /** Its standard input, where that is text on the line. */
  readonly stdin: string | undefined;
  /** The files on this machine whose text is its standard input, as in `psql < a.sql` or `cat a.sql | psql`. */
  readonly stdinFiles: readonly string[];
  /** The calls whose output it takes in: earlier in its pipeline, or substituted into its words. */
  readonly inputs: readonly Call[];
  /** The calls whose output reaches its words through a variable, as in `ids=$(pgrep node); kill $ids`. */
  readonly variableInputs: readonly Call[];
  /** The call just before it on the line. */
  readonly previous: Call | undefined;
  /** The wrapper, shell or package script that runs it. */
  readonly parent: Call | undefined;
  /** It runs on another machine or in a container, where local facts do not hold. */
  readonly remote: boolean;
  /** It takes its program text from its inputs, as in `curl … | sh` or `bash <(curl …)`. */
  readonly runsInput: boolean;
  /**
   * The calls that take its output, through a pipe, a substitution or a variable. None, where it goes to a file or
   * stays in a variable. Undefined where the agent is shown it.
   */
  readonly readers: readonly Call[] | undefined;
  /** The variables whose whole value is in its words or its heredoc. One that the line set to plain text is left out. */
  readonly variables: readonly string[];
  /** It only prints what it reads, and that is counted, tested or thrown away, as in `cat file | wc -l`. */
  readonly outputHidden: boolean;
  /** Why it may have failed, or not have run, although its line succeeds. */
  readonly statusHidden: "pipe" | "background" | "other" | undefined;
  /** The earlier calls that must have succeeded for it to run, as in `npm test && git commit`. */
  readonly succeeded: readonly Call[];
  /** It will not run: its line starts with `cd FOLDER &&`, and there is no such folder. */
  readonly unreachable: boolean;
  /** The path that `mktemp` makes, under the name that the rest of the line knows it by. */
  readonly tempPath: string | undefined;
  readonly files: readonly FileUse[];
  /** The file that it runs, as in `bash deploy.sh` or `./deploy.sh`. */
  readonly script: Script | undefined;
  /** Git as this call will find it. It is worked out on first use, with the same result whoever asks first. */
  readonly git: GitState;
}

/** A program with its arguments: a call, or the script that a call runs. */
export type CallWords = Arguments & Pick<Call, "program" | "args" | "cwd">;

export interface Script {
  /** As it was written, so relative to the call's folder. */
  readonly path: string;
  readonly args: readonly string[];
}

/** One thing that a file tool or a call does to one path. */
export interface FileUse {
  /** `read` shows, searches or sends the content; `copy` takes it to another local file. */
  readonly access: "read" | "copy" | "write" | "delete";
  /** Absolute. It may hold `UNKNOWN` parts. */
  readonly path: string;
  /** The path is a shell pattern. */
  readonly glob?: boolean;
  /** The same use of each path on disk that the pattern matches, where that was looked up. */
  readonly matches?: readonly FileUse[];
  /** For a search tool: it shows only the lines that match this regular expression. */
  readonly pattern?: string;
  /** It reaches all that lies under the path. */
  readonly recursive?: boolean;
  /** If the path is a link, it is the folder behind it that is emptied. */
  readonly throughLink?: boolean;
  /** Only some entries under the path, as with `find -name … -delete`; `names` holds their patterns where known. */
  readonly filtered?: boolean;
  readonly names?: readonly string[];
  /** A write that keeps what the file holds (an append, `cp -n`), or a delete that is half of a move. */
  readonly keepsContent?: boolean;
  /** For a write: the change, where its text is known beforehand. */
  readonly edit?: Edit;
  /** For a write whose text has `UNKNOWN` parts, and so no `edit`: that text. */
  readonly partialText?: string;
  /** For a write: the file that is copied or moved here. */
  readonly source?: string;
}

/** The wrappers, shells and scripts that run a call, innermost first. */
export const parentsOf = ({ parent }: Call): Call[] => (parent ? [parent, ...parentsOf(parent)] : []);

/** Keeps a line of thousands of calls from taking quadratic time. */
const MAX_CALLS_BEFORE = 500;

/** The calls before this one on its line, first to last. On a very long line, only the nearest. */
export function callsBefore(call: Call): Call[] {
  const calls: Call[] = [];
  for (let each = call.previous; each && calls.length < MAX_CALLS_BEFORE; each = each.previous) calls.push(each);
  return calls.reverse();
}
