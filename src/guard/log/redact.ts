import path from "node:path";
import { isShortWord } from "../../model/text.ts";

export const MASK = "***";

/** Text is cut before it is masked, so that a huge command costs no more than a short one. */
const MOST_READ = 4000;
const MOST_KEPT = 300;

const WORD = /(?:[^\s'"\\]|\\[\s\S]?|'[^']*(?:'|$)|"(?:[^"\\]|\\[\s\S]?)*(?:"|\\?$))+/g;
/** A name, path, ref or pattern. Any other word is free text, which may be a password, a query or a file's content. */
const PLAIN = /^[\w@%+:,./~^*${}\u0080-\uffff-]*$/;
/** A path with brackets in it, or an absolute one with spaces. */
const ODD_PATH = /^(?:\/[\w.~*()[\]/ \u00a0-\uffff-]*|[\w.~-]+\/[\w.*()[\]/\u00a0-\uffff-]*)$/;
const OPERATOR = /^(?:\d?>&\d|\d?[<>]{1,2}|&>>?|\|\|?|&&|;)/;
const URL = /\b([a-z][a-z0-9+]{0,20}:\/\/)(\S*@)?([^\s?#;'"`]*)([?#;]\S*)?/gi;
const TOKEN = new RegExp(
  [
    "\\b(?:gh[pousr]_|github_pat_|glpat-|[spr]k[-_](?=\\w+[-_]|\\w{12})|xox[a-z]-|npm_|pypi-|hf_|AIza|ya29\\.|eyJ|SG\\.)[\\w.+=-]{8,}",
    "\\b(?:AKIA|ASIA)[A-Z0-9]{12,}",
    "\\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\\b",
    "(?<![A-Za-z0-9])(?:(?=[A-Za-z]*\\d)[A-Za-z0-9]{16,}|[A-Za-z]{32,})",
  ].join("|"),
  "g",
);
const SHORTEST_SHAPE = 11;
const SECRET_NAME = /pass|pwd|token|secret|key|auth|bearer|credential|cookie|header|otp|body|data|value|literal/i;
const HARMLESS_VALUE = /^(?:\d|true|false|prod|production|staging|preview|dev|\/dev\/\w+)$/;

/** Short options whose value is a secret. */
const SECRET_LETTERS: [programs: RegExp, letters: string][] = [
  [/^(?:mysql|maria|mongo|cqlsh|sshpass|az$|twine|poetry|uv$|helm|cf$|clickhouse|docker|podman|influx)/, "p"],
  [/^(?:redis|valkey|keydb)/, "a"],
  [/^(?:sqlcmd|bcp|zip|unzip)$/, "P"],
  [/^(?:vercel|vc|uv|influx)$/, "t"],
  [/^(?:netlify|ntl)$/, "a"],
  [/^(?:dotnet|nuget|gem|openssl)$/, "k"],
  [/^(?:vsce|ovsx)$/, "p"],
  [/^gh$/, "b"],
];
/** What these programs are given is content, but for the words that name a place. */
const CARRIES_CONTENT = /^(?:curl|wget2?|https?|xhs?|httpie|echo|printf|sed|awk|perl|[ef]?grep|rg|yes|sqlplus)$/;
const PLACE = /^(?:(?:GET|HEAD|POST|PUT|PATCH|DELETE)$|(?:\.{0,2}|~|\$\w+)\/[\w./-]*$|\.[\w./-]+$)/;

/** A bare word of letters and digits, such as `hunter2`. */
const LIKE_A_PASSWORD = /^(?=.*[A-Za-z])(?=.*\d)[\w@%+^-]{6,}$/;
/** The operands of these programs are files and refs, whatever they look like. */
const TAKES_NAMES = ["git", "rm", "mv", "cp", "cat", "head", "tail", "tee", "find"];
const GIT_TAKES_NAMES = ["push", "reset", "clean", "checkout", "restore", "switch", "stash"];

const clip = (text: string): string => (text.length > MOST_KEPT ? `${text.slice(0, MOST_KEPT)}…` : text);

/** Most text is let through by this, as the patterns cost the hook milliseconds to compile. */
function hasNoShape(text: string): boolean {
  const pieces = text.replaceAll("/", " ").split(" ");
  return !text.includes(":") && pieces.every((piece) => piece.length < SHORTEST_SHAPE || isShortWord(piece, 31));
}

/** Masks URL credentials and queries, and all that is shaped like a token. */
function maskShapes(text: string): string {
  if (hasNoShape(text)) return text;
  return text
    .replace(
      URL,
      (_, scheme, user, place, query) => scheme + (user ? `${MASK}@` : "") + place + (query ? query[0] + MASK : ""),
    )
    .replace(TOKEN, MASK);
}

/** Likewise most stops: a program that takes only names, with nothing but plain lower-case ones. */
function hasPlainNames(command: string): boolean {
  const [program = "", first = ""] = command.split(" ", 2);
  const takesNames = program === "git" ? GIT_TAKES_NAMES.includes(first) : TAKES_NAMES.includes(program);
  if (!takesNames || command.length > MOST_KEPT) return false;
  for (const letter of command) if (!"abcdefghijklmnopqrstuvwxyz ./~-".includes(letter)) return false;
  return hasNoShape(command);
}

/** A command with every word masked that could be a secret or a file's content. */
export function redactCommand(command: string): string {
  if (hasPlainNames(command)) return command;
  const [head = "", ...rest] = command.slice(0, MOST_READ).split("<<");
  const seen = { carriesContent: false, takesNames: false, letters: "" };
  let valueIsSecret = false;
  let inRedirect = false;

  const words = (head.replaceAll("\\\n", " ").match(WORD) ?? []).map((written, index) => {
    const operator = OPERATOR.exec(written)?.[0] ?? "";
    const word = written.slice(operator.length).replace(/['"]/g, "");
    const [hidden, isFile] = [valueIsSecret, inRedirect || /[<>]$/.test(operator)];
    valueIsSecret = false;
    inRedirect = isFile && !word;
    if (hidden && !operator) return MASK;
    if (isFile) return operator + (PLAIN.test(word) ? maskShapes(word) : MASK);

    if (/^-[A-Za-z]/.test(word)) {
      const at = [...word].findIndex((letter) => seen.letters.includes(letter));
      valueIsSecret = at === word.length - 1;
      if (at > 0) return word.slice(0, at + 1) + (valueIsSecret ? "" : MASK);
      if (seen.carriesContent) {
        // In a cluster such as `-sSdTEXT`, nothing says where the letters end and the value begins.
        const letters = /^-(?:[A-Za-z]{1,4}$|[sSfLkv]*[A-Za-z]?(?:POST$|PUT$|PATCH$|DELETE$)?)/.exec(word)?.[0] ?? "";
        valueIsSecret = word === letters && /[dFHub]$/.test(word);
        return letters + (word === letters ? "" : MASK);
      }
    }
    const [, name, value] = /^(-*[\w.:@/-]+?)=([\s\S]*)$/.exec(word) ?? [];
    if (name !== undefined && value !== undefined && !name.includes("://")) {
      const isOption = name.startsWith("--") && !SECRET_NAME.test(name) && !seen.carriesContent;
      const harmless = HARMLESS_VALUE.test(value) && !SECRET_NAME.test(name);
      return `${operator}${maskShapes(name)}=${harmless ? value : isOption ? redactWord(value) : MASK}`;
    }
    // `--token X`, and also `set API_KEY X`.
    valueIsSecret = /^(?:--?[\w-]+|\w*_\w*|[A-Z]+|password|token|auth)$/.test(word) && SECRET_NAME.test(word);
    if (seen.carriesContent && !/^--?[a-z][\w.-]*$|^[a-z]+:\/\/|^$/.test(word) && !PLACE.test(word)) return MASK;

    if (index > 0 && !seen.takesNames && !word.startsWith("-") && LIKE_A_PASSWORD.test(word)) return operator + MASK;

    const program = path.basename(word).replace(/@.*/, "");
    seen.takesNames ||= TAKES_NAMES.includes(program);
    seen.carriesContent ||= CARRIES_CONTENT.test(program);
    for (const [programs, letters] of SECRET_LETTERS) if (programs.test(program)) seen.letters += letters;
    return operator + redactWord(word);
  });
  return clip([...words, ...(rest.length > 0 ? [`<< ${MASK}`] : [])].join(" "));
}

function redactWord(word: string): string {
  if (/^[a-z][a-z0-9+:]*:\/\/\S*$/i.test(word)) return maskShapes(word);
  if (ODD_PATH.test(word) && !PLAIN.test(word)) return `'${maskShapes(word)}'`;
  // `user:password@host` needs no scheme.
  return PLAIN.test(word) ? maskShapes(word.replace(/^[^:@]*:.*@/, `${MASK}@`)) : MASK;
}

function redactProse(text: string): string {
  const masked = maskShapes(text.includes('"') ? text.replace(/"[\s\S]*(?:"|$)|"/, MASK) : text);
  return masked.includes("=") ? masked.replace(/(?<=\w=)\S+/g, MASK) : masked;
}

/** A sentence that may quote a command in backticks, or other text in quotes. */
export function redactSentence(sentence: string): string {
  const parts = sentence.slice(0, MOST_READ).split("`");
  // A backtick inside the quoted command would turn its pairs inside out, so all after a heredoc or a quote is masked.
  const masked = parts.map((part, index) => (index % 2 === 1 ? redactCommand(part) : redactProse(part)));
  const cut = parts.findIndex((part, index) => index % 2 === 1 && leavesOpen(part));
  return clip((cut < 0 ? masked : [...masked.slice(0, cut + 1), ""]).join("`"));
}

const leavesOpen = (command: string): boolean =>
  !hasPlainNames(command) && /<<|=$|['"]/.test(command.replace(/'[^']*'|"(?:[^"\\]|\\[\s\S])*"/g, "x"));
