import { shellQuote } from "../bash/quote.ts";

/** Cmdlets and their aliases that do what a POSIX program does, with the same operands. */
const PROGRAMS: [RegExp, string][] = [
  [/^(get-content|gc|type)$/i, "cat"],
  [/^(set-location|sl|chdir)$/i, "cd"],
  [/^(remove-item|ri|rm|rmdir|rd|del|erase)$/i, "rm"],
  [/^(copy-item|cpi|copy)$/i, "cp"],
  [/^(move-item|mi|move)$/i, "mv"],
  [/^(invoke-webrequest|invoke-restmethod|iwr|irm)$/i, "curl"],
  [/^(invoke-expression|iex)$/i, "eval"],
];

/** Their parameters. One that only labels an operand, or changes no verdict, is dropped. */
const PARAMETERS: [RegExp, string][] = [
  [/^-r(e|ec|ecu|ecur|ecurs|ecurse)?$/i, "-r"],
  [/^-method$/i, "-X"],
  [/^-(body|infile|form)$/i, "-d"],
  [/^-(headers|contenttype)$/i, "-H"],
  [/^-outfile$/i, "-o"],
  [/^-whatif$/i, "--help"],
  [/^-[a-z]{3,}$/i, ""],
];

const TOKEN = new RegExp(
  [
    /@(['"])\r?\n[\s\S]*?(?:\n\1@|$)/, // a here-string
    /<#[\s\S]*?(?:#>|$)/, // a block comment
    /@\{[^{}]*\}/, // a hash table
    /'(?:[^']|'')*'|"(?:[^"`]|`[\s\S])*"/,
    /\$[\w:]+[ \t]*\+?=/, // the start of an assignment
    /#.*|`\r?\n|[;|&(){}\s]|[^;|&(){}\s'"]+/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Words of both languages, which would start a POSIX construct that never ends. */
const KEYWORD = /^(if|else|for|while|do|until|function|select)$/i;

const translated = (table: [RegExp, string][], word: string): string | undefined =>
  table.find(([pattern]) => pattern.test(word))?.[1];

/**
 * A PowerShell line as the nearest POSIX one, so that it can be judged at all. Calls of ordinary programs (git, npm,
 * curl) carry over well, as do the cmdlets above; other cmdlets are programs that no rule watches. `typed` maps each
 * rewritten call of a cmdlet back to its own text.
 */
export function fromPowerShell(line: string): { bash: string; typed: Map<string, string> } {
  let starting = true;
  let inCmdlet = false;
  let separator = "";
  const rewrite = (token: string): string => {
    if (token.startsWith("<#") || /^(`\r?\n|[^\S\n])$/.test(token)) return " ";
    if (token.startsWith("#")) return token;
    if (/^[;|&(){}\n]$/.test(token)) {
      const callOperator = token === "&" && starting && separator !== "&";
      starting = true;
      inCmdlet = false;
      separator = token;
      // What stands in brackets is judged as commands of its own, and `:` takes any pipe that follows.
      if (/[)}]/.test(token)) return "\n: ";
      return callOperator ? "" : /[|&]/.test(token) ? token : "\n";
    }
    const word = wordOf(token);
    if (!starting) return inCmdlet ? parameterOf(word) : word;
    if (/^\$.*=$/.test(token) || KEYWORD.test(token)) return ":\n";
    const program = translated(PROGRAMS, word);
    starting = false;
    inCmdlet = program !== undefined;
    if (program === "eval" && separator === "|") return "sh";
    return program ?? word.replace(/\.(exe|cmd)(?=['"]?$)/i, "");
  };

  const cmdlets: { bash: string; typed: string }[] = [];
  const bash = line.replace(TOKEN, (token) => {
    const startsCall = starting;
    const rewritten = rewrite(token);
    if (inCmdlet && startsCall) cmdlets.push({ bash: "", typed: "" });
    const cmdlet = inCmdlet && !token.startsWith("#") ? cmdlets.at(-1) : undefined;
    if (cmdlet) {
      cmdlet.bash += rewritten;
      cmdlet.typed += token;
    }
    return rewritten;
  });
  return { bash, typed: new Map(cmdlets.map((each) => [each.bash.trim(), each.typed.trim()])) };
}

/** A colon may join a parameter to its value, or turn a switch on or off. */
function parameterOf(word: string): string {
  const [, name = word, value = ""] = /^(-\w+):(.*)/s.exec(word) ?? [];
  const option = translated(PARAMETERS, name);
  if (option === undefined) return word;
  if (/^\$false$/i.test(value)) return "";
  return name === word || /^\$true$/i.test(value) ? option : `${option} ${value}`;
}

function wordOf(token: string): string {
  if (/^@['"]/.test(token)) return shellQuote(token.slice(2, -2));
  if (token.startsWith("@{")) return shellQuote(token);
  const word = token.replaceAll("\\", "/");
  if (word.startsWith("'")) return shellQuote(word.slice(1, -1).replaceAll("''", "'"));
  return word
    .replace(/`([\s\S]?)/g, "\\$1")
    .replace(/\$env:USERPROFILE\b/gi, "$HOME")
    .replace(/\$env:/gi, "$");
}
