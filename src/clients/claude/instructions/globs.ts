// Claude Code expands a glob's braces, drops a closing `/**`, and reads what is left as a line of .gitignore,
// ignoring case.
import ignore from "ignore";

const MAX_EXPANSIONS = 1000;

/** The client has no ranges, and leaves a glob alone that would expand too far. */
export function expandBraces(glob: string): string[] {
  const done = new Set<string>();
  const waiting = [glob];
  for (let next = waiting.pop(), steps = 0; next !== undefined; next = waiting.pop()) {
    const [, before, choices, after] = /^(.*?)\{([^{}]+)\}(.*)$/s.exec(next) ?? [];
    if (choices === undefined) done.add(next);
    else
      waiting.push(
        ...choices
          .split(",")
          .reverse()
          .map((choice) => before + choice.trim() + after),
      );
    if (done.size > MAX_EXPANSIONS || ++steps > MAX_EXPANSIONS * 10) return [glob];
  }
  return [...done];
}

const patternsOf = (globs: string[]): string[] =>
  globs
    .flatMap(expandBraces)
    .map((glob) => glob.replace(/\/\*\*$/, ""))
    .filter(Boolean);

/** Whether these globs leave a rule to load at every start, as none at all would. */
export const isUnscoped = (globs: string[]): boolean => patternsOf(globs).every((pattern) => pattern === "**");

/** Whether reading a file, named from the folder that holds `.claude`, loads a rule with these globs. */
export function matcherOf(globs: string[]): (file: string) => boolean {
  // Unlike git, the client takes the `!` of `[!a]` as a plain character.
  const lines = patternsOf(globs).map((pattern) => pattern.normalize().replace(/(?<!\\)\[!/g, "[\\!"));
  const matcher = ignore({ allowRelativePaths: true }).add(lines);
  return (file) => matcher.ignores(file.normalize());
}

/** The folders that a brace-free glob names before its first wildcard. */
export const baseFolderOf = (glob: string): string =>
  (/^(?:(?:\\.|[^\\*?[/])*\/)*/.exec(glob)?.[0] ?? "").replace(/\\(.)/g, "$1").replace(/^\/|\/$/g, "");
