import type { Script } from "../../core/call.ts";
import { memoize } from "../../lib/memoize.ts";
import { byName } from "../../lib/table.ts";
import { ParsedArguments } from "./arguments.ts";
import { describeProgram } from "./index.ts";
import { POWERSHELLS, powerShellScript } from "./powershell.ts";

export const SHELLS = ["sh", "bash", "zsh", "dash", "ksh", "mksh", "ash", "fish"];
/** The languages whose inline code is searched for commands and files. */
export const LANGUAGES = ["python", "node", "ruby", "perl", "php"];

/** A program's name without its version: `python` for `python3.12` and Windows' `py`, and `node` for `nodejs`. */
export const baseProgram: (program: string) => string = memoize(
  (program) =>
    LANGUAGES.find((name) => name === program.replace(/^py$/, "python").replace(/(js|[\d.]+)$/, "")) ?? program,
);

/** A program that runs the file named by its first operand. */
interface Interpreter {
  /** As in `Program`, beside those that the program's own description has. */
  options?: string;
  /** With one of these options it takes its code from elsewhere, or only checks the syntax. */
  unless?: string[];
  /** A subcommand that may stand before the file. */
  verb?: string;
  /** It has other subcommands too, so without `verb` only a path is taken for a file. */
  hasSubcommands?: boolean;
}

const SHELL: Interpreter = {
  options: "-o= -O= --rcfile= --init-file= --command|-c",
  unless: ["-c", "-n", "-s"],
};
const NODE: Interpreter = {
  options: `-e|--eval= -p|--print= -c|--check -r|--require= -C|--conditions= -P|--project= --import= --env-file=
    --title= --inspect-port= --watch-path= --tsconfig= --experimental-loader= --disable-warning=`,
  unless: ["--eval", "--print", "--check", "--run"],
};

const INTERPRETERS = byName<Interpreter>({
  [SHELLS.join(" ")]: SHELL,
  "source . bats prove": {},
  "node ts-node zx": NODE,
  tsx: { ...NODE, verb: "watch" },
  "bun deno go": { options: "-c|--config= -tags=", unless: ["--eval", "--print"], verb: "run", hasSubcommands: true },
  python: { unless: ["-c", "-m"] },
  "ruby perl rscript": { options: "-e=", unless: ["-e", "-c"] },
  php: { unless: ["-r", "-l"] },
});

/** The arguments of a shell, which also takes `+e` and `+o name` as options. */
export const shellArguments = (args: readonly string[]): ParsedArguments =>
  new ParsedArguments(
    args.map((word) => word.replace(/^\+([oO]|[eux]+)$/, "-$1")),
    { options: SHELL.options, stopsAtOperand: true },
  );

/** The file that a call runs: the one handed to an interpreter, or else the program itself if a path names it. */
export function scriptRunBy(program: string, [word = "", ...args]: readonly string[]): Script | undefined {
  if (POWERSHELLS.includes(program)) return powerShellScript(program, args);
  const name = baseProgram(program);
  const interpreter = INTERPRETERS.get(name);
  if (!interpreter) return word.includes("/") ? { path: word, args } : undefined;

  const { options = "", unless = [], verb, hasSubcommands } = interpreter;
  const description = { options: `${describeProgram(name)?.options ?? ""} ${options}`, stopsAtOperand: true };
  const outer = interpreter === SHELL ? shellArguments(args) : new ParsedArguments(args, description);
  const hasVerb = verb !== undefined && outer.operands[0] === verb;
  const own = hasVerb ? new ParsedArguments(outer.operands.slice(1), description) : outer;
  const [path = "-", ...rest] = own.operands;
  const isSubcommand = hasSubcommands && !hasVerb && !/[./]/.test(path);
  return path === "-" || isSubcommand || own.has(...unless) ? undefined : { path, args: rest };
}
