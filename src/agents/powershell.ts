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
  [/^-[a-z]{3,}(:.*)?$/i, ""],
];

const TOKEN =
  /@(['"])\r?\n[\s\S]*?\r?\n\1@|'(?:[^']|'')*'|"(?:[^"`]|`[\s\S])*"|#.*|`\r?\n|[;|&(){}\n]|[^\s;|&(){}'"]+|\s/g;

const translated = (table: [RegExp, string][], word: string): string | undefined =>
  table.find(([pattern]) => pattern.test(word))?.[1];

const singleQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * A PowerShell line as the nearest POSIX one, so that it can be judged at all. Calls of ordinary programs (git, npm,
 * curl) carry over well, as do the cmdlets above; other cmdlets are programs that no rule watches.
 */
export function fromPowerShell(line: string): string {
  let starting = true;
  let inCmdlet = false;
  return line.replace(TOKEN, (token, _quote, offset: number) => {
    if (token.startsWith("`") && token.endsWith("\n")) return " ";
    if (token === "\r") return "";
    if (token.startsWith("#") || /^[^\S\n]$/.test(token)) return token;
    if (/^[;|&(){}\n]$/.test(token)) {
      const callOperator = token === "&" && starting && line[offset - 1] !== "&";
      starting = true;
      inCmdlet = false;
      return callOperator ? "" : /[{}]/.test(token) ? "\n" : token;
    }
    const word = wordOf(token);
    if (!starting) return (inCmdlet ? translated(PARAMETERS, word) : undefined) ?? word;
    const program = translated(PROGRAMS, word);
    starting = false;
    inCmdlet = program !== undefined;
    return program ?? word.replace(/\.(exe|cmd)(?=['"]?$)/i, "");
  });
}

function wordOf(token: string): string {
  if (/^@['"]/.test(token)) return singleQuoted(token.slice(2, -2));
  const word = token.replaceAll("\\", "/");
  if (word.startsWith("'")) return singleQuoted(word.slice(1, -1).replaceAll("''", "'"));
  return word
    .replace(/`([\s\S]?)/g, "\\$1")
    .replace(/\$env:USERPROFILE\b/gi, "$HOME")
    .replace(/\$env:/gi, "$");
}
