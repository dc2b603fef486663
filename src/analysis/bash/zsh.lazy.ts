/** Quoted text, which is left as it is. */
const QUOTED = String.raw`\\.|'[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"`;
const LOOP = String.raw`\bfor(?:each)? +(\w+) +\(([^()\n]{0,500})\)`;
const BLOCK = String.raw`\{\s((?:[^{}]|\{[^{}]*\}){0,2000})\}`;

/** zsh's forms that bash refuses, each with bash that runs the same programs on the same files, or on more. */
const FORMS: [pattern: string, bash: (...groups: string[]) => string][] = [
  [String.raw`&(?:[ \t]*;(?!;)|[|!])`, () => "&"],
  [String.raw`(?<=\s)=\(`, () => "<("],
  // Glob qualifiers, as in `*.ts(N)`, only narrow what a pattern matches.
  [String.raw`(?=\()(?<=[*?][\w./-]{0,100})\((?:#q)?[\w./@^*+,:[\]-]{1,40}\)(?=[\s;|&)]|$)`, () => ""],
  [String.raw`(?<=\w {1,8}|[/.])\(([\w.*-]+(?:\|[\w.*-]+)+)\)`, (choices = "") => `{${choices.replaceAll("|", ",")}}`],
  [
    String.raw`(?=foreach)${LOOP}([^]{0,2000}?)[;\n]\s*end\b`,
    (name, list, body = "") => `for ${name} in ${list}; do ${body.replace(/^ *;/, "")}\ndone`,
  ],
  [String.raw`${LOOP}[\s;]*do\b`, (name, list) => `for ${name} in ${list}; do`],
  [String.raw`${LOOP}\s*${BLOCK}`, (name, list, body) => `for ${name} in ${list}; do ${body}\ndone`],
  [String.raw`${LOOP} *([^;\n]+)`, (name, list, body) => `for ${name} in ${list}; do ${body}; done`],
  [String.raw`\bfor +\w+ +(?!in\b)(\w+) +in\b`, (name) => `for ${name} in`],
  [
    String.raw`\bif +(\[\[[^\n]{0,500}?\]\]) *${BLOCK}(?: *else *${BLOCK})?`,
    (test, body, other = ":") => `if ${test}; then ${body}\nelse ${other}\nfi`,
  ],
  [String.raw`\} *always *\{`, () => "}; {"],
  [String.raw`(?<=(?:^|[;\n]) {0,40})\(\) *\{`, () => "{"],
  // zsh needs no `;` before a closing brace.
  [String.raw`(?<=[^\s;&{]) +\}(?=[\s;|&)]|$)`, () => "; }"],
];

/** A script with zsh's own syntax put into bash's. */
export const withoutZshSyntax = (script: string): string =>
  FORMS.reduce(
    (text, [pattern, bash]) =>
      text.replace(new RegExp(`(${QUOTED})|${pattern}`, "gs"), (_, quoted, ...groups) => quoted ?? bash(...groups)),
    script,
  );
