// Claude Code expands a glob's braces, drops a closing `/**`, and reads what is left as a line of .gitignore,
// ignoring case. A glob library would differ on anchoring, parentheses, negation and `./`.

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

function sourceOf(token: string): string {
  if (token === "**/") return "(?:.*/)?";
  if (token.startsWith("*")) return "[^/]*";
  if (token === "?") return "[^/]";
  if (token.startsWith("[")) return token;
  return token.replace(/^\\(?=.)/, "").replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
}

/** It is tested against a file's path, and against each folder above it with a closing slash. */
function regexOf(pattern: string): RegExp | undefined {
  if (pattern.startsWith("#")) return undefined;
  const name = pattern.replace(/\/$/, "");
  const tokens = name.replace(/^\//, "").match(/(?<=^|\/)\*\*\/|\*+|\[[^\]]*\]|\\.|./gs) ?? [];
  try {
    const start = name.includes("/") ? "^" : "(?:^|/)";
    return new RegExp(`${start}${tokens.map(sourceOf).join("")}${name === pattern ? "/?" : "/"}(?<!^)$`, "i");
  } catch {
    return undefined;
  }
}

/** Whether reading a file, named from the folder that holds `.claude`, loads a rule with these globs. */
export function matcherOf(globs: string[]): (file: string) => boolean {
  const lines = patternsOf(globs).map((pattern) => ({
    excludes: pattern.startsWith("!"),
    regex: regexOf(pattern.replace(/^!/, "").normalize()),
  }));
  const isMatch = (name: string): boolean => lines.findLast(({ regex }) => regex?.test(name))?.excludes === false;
  const folders = new Map<string, boolean>();
  const isInMatch = (name: string): boolean => {
    const folder = name.slice(0, name.lastIndexOf("/", name.length - 2) + 1);
    if (folder && !folders.has(folder)) folders.set(folder, isInMatch(folder) || isMatch(folder));
    return folders.get(folder) ?? false;
  };
  return (file) => isInMatch(file.normalize()) || isMatch(file.normalize());
}

/** The folders that a brace-free glob names before its first wildcard. */
export const baseFolderOf = (glob: string): string =>
  (/^(?:(?:\\.|[^\\*?[/])*\/)*/.exec(glob)?.[0] ?? "").replace(/\\(.)/g, "$1").replace(/^\/|\/$/g, "");
