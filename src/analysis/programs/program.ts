/** What a program's options mean. One parser, `arguments.ts`, reads every program by such a description. */
export interface Program {
  /**
   * Options, separated by white space. Spellings of one option are joined by `|`, and the last is its main one.
   * `=` after them takes a value; `=?` takes one only when it is attached. An option that is not listed takes none.
   * For example: `-f|--force -o|--push-option= --force-with-lease=?`
   */
  options?: string;
  /** Its first operand is a subcommand. One that is listed is read by its own options; any other by the program's. */
  subcommands?: Record<string, Program>;
  /** Options end at the first operand, as a wrapper's do. */
  stopsAtOperand?: boolean;
  /** `-name` is one long option, not a cluster of short ones. */
  singleDash?: boolean;
  /** A unique prefix of a long option stands for it, and `--no-x` cancels `--x`. */
  abbreviates?: boolean;
  /** The global option that changes its working folder, such as git's `-C`. */
  chdir?: string;
}

export type Programs = Record<string, Program>;

/** Spreads descriptions whose keys list several names, as in `"fly flyctl"`, into plain data with one for each. */
export function forEachName<Entry>(table: Record<string, Entry>): Record<string, Entry> {
  const byName: Record<string, Entry> = {};
  for (const [names, entry] of Object.entries(table)) for (const name of names.split(" ")) byName[name] = entry;
  return byName;
}
