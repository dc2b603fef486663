import type { Call } from "../../../core/call.ts";
import { UNKNOWN } from "../../../core/unknown.ts";
import { entryOf } from "../../../lib/table.ts";
import { baseProgram } from "../../programs/interpreters.ts";
import type { NestedCommand } from "../frame.ts";

/** What the literals in a `python -c` or `node -e` line are handed to. */
export interface OneLiner {
  nested: NestedCommand[];
  shows: string[];
  writes: string[];
  deletes: string[];
}

const CODE_OPTIONS: Record<string, string[]> = {
  python: ["-c"],
  node: ["--eval", "--print"],
  tsx: ["--eval", "--print"],
  bun: ["--eval", "--print"],
  ruby: ["-e"],
  perl: ["-e"],
  php: ["-r"],
};

const LITERAL = /("""|'''|["'`])((?:\\.|(?!\1)[^\\])*)(?:\1|$)/gs;
const CALL = /\b(\w+)(?:\s*\(\s*|\s+)(?:args\s*=\s*)?([[(]\s*)?[frb]?#(\d+)#((?:\s*,\s*\[?\s*#\d+#)*)(\s*[+%])?/g;
const RUNS =
  /^(system|[pP]open|run|call|check_call|check_output|get(status)?output|exec(File)?(Sync)?|spawn(Sync)?|shell_exec|passthru)$/;
/** `run`, `call` and `exec` are common names; they start a program only where such a module is in use. */
const STARTS_PROGRAMS = /subprocess|child_process|\bos\b|\bsystem\b|shell_exec|passthru/;

/** The code with `#n#` in place of each string, so that text inside one is never taken for code. */
export function splitLiterals(code: string): { skeleton: string; literals: string[]; backticked: string[] } {
  const literals: string[] = [];
  const backticked: string[] = [];
  const skeleton = code.replace(LITERAL, (_, quote: string, body: string, offset: number) => {
    const filled = quote === "`" || code[offset - 1] === "f" ? body.replace(/\$?\{[^{}]*\}/g, UNKNOWN) : body;
    const text = filled.replace(/\\(.)/gs, (_, escaped) => (escaped === "n" ? "\n" : escaped));
    if (quote === "`") backticked.push(text);
    return `#${literals.push(text) - 1}#`;
  });
  return { skeleton, literals, backticked };
}

/** Other ways to hand a literal over, each with the plain call that it comes to. */
const PARAPHRASES: [RegExp, string][] = [
  [/\bshlex\.split\(/g, ""],
  [/\bPath\((#\d+#)\)\.read_\w+/g, "read($1)"],
  [/\bPath\((#\d+#)\)\.write_\w+/g, "writeFile($1)"],
];
const LITERAL_ASSIGNMENT = /\b(\w+) *= *f?(#\d+#|\[[#\d, ]+\]) *(?=[;\n])/g;
const FIRST_ARGUMENT = /(?<=\()\w+(?=[,).])/g;

/** The skeleton with each literal standing in the call that gets it, as `run(#0#)` for `line = #0#; run(line)`. */
function withPlainCalls(skeleton: string): string {
  const values = new Map([...skeleton.matchAll(LITERAL_ASSIGNMENT)].map(([, name, value]) => [name, value]));
  const inlined = skeleton.replace(FIRST_ARGUMENT, (name) => values.get(name) ?? name);
  return PARAPHRASES.reduce((code, [pattern, plain]) => code.replace(pattern, plain), inlined);
}

const PRINTS = /\b(print|puts|echo|console\.\w+|stdout)\b/;
const READS = /^(open|read|readFile(Sync)?|file_get_contents|dotenv_values)$/;

/** The code that an interpreter is given in an option, such as `-c`. */
export const optionCode = (call: Call): string =>
  call.values(...(entryOf(CODE_OPTIONS, baseProgram(call.program)) ?? [])).join("\n");

/** The code that an interpreter is given on standard input. */
export const inputCode = ({ stdin = "", operands, options }: Call): string =>
  (operands[0] ?? "-") === "-" && options.every(({ value }) => value === undefined) ? stdin : "";

/** The files that a script on standard input prints. It is long and does much else, so only one line's own count. */
export function shownByInput(call: Call): string[] {
  const code = inputCode(call);
  if (!PRINTS.test(code)) return [];
  const { skeleton, literals } = splitLiterals(code);
  const printing = withPlainCalls(skeleton)
    .split("\n")
    .filter((line) => PRINTS.test(line));
  return [...printing.join("\n").matchAll(CALL)].flatMap(([, name = "", , index, , joined]) =>
    READS.test(name) && !joined ? (literals[Number(index)] ?? []) : [],
  );
}

/** The ways to name a path in the home folder, up to the rest of the path. The first group is its opening quote. */
const IN_HOME = [
  /(?:os\.path\.expanduser|File\.expand_path)\((["'])~\/?/g,
  /(?:pathlib\.)?Path\.home\(\) *\/ *(["'])/g,
  /(?:(?:os|require\(["'](?:node:)?os["']\))\.homedir\(\)|process\.env\.HOME) *\+ *(["'])\//g,
];

export function oneLinerOf(call: Call, home = UNKNOWN): OneLiner | undefined {
  const typed = optionCode(call);
  if (!typed) return undefined;
  const language = baseProgram(call.program);
  const code = IN_HOME.reduce((text, each) => text.replace(each, (_, quote) => `${quote}${home}/`), typed);
  const { skeleton, literals, backticked } = splitLiterals(code);
  const found: OneLiner = { nested: [], shows: [], writes: [], deletes: [] };
  const prints = call.has("--print") || PRINTS.test(skeleton);
  const runsBackticks = ["ruby", "perl", "php"].includes(language);
  const starts = runsBackticks || STARTS_PROGRAMS.test(code);
  if (runsBackticks) found.nested.push(...backticked.map((script) => ({ script })));

  for (const [, name = "", list, index, more = "", joined] of withPlainCalls(skeleton).matchAll(CALL)) {
    const first = (literals[Number(index)] ?? "") + (joined ? UNKNOWN : "");
    const rest = [...more.matchAll(/\d+/g)].map(([each]) => literals[Number(each)] ?? "");
    if (starts && RUNS.test(name)) {
      found.nested.push(list || rest.length > 0 ? { words: [first, ...rest] } : { script: first });
    } else if (/^(write|append)File(Sync)?$/.test(name) || (name === "open" && /^[wa]/.test(rest[0] ?? ""))) {
      found.writes.push(first);
    } else if (prints && READS.test(name)) {
      found.shows.push(first);
    } else if (/^(rmtree|rm_rf)$/.test(name) || (name === "rmSync" && skeleton.includes("recursive"))) {
      found.deletes.push(first);
    }
  }
  return found;
}
