import path from "node:path";
import { clip, wordsIn } from "../../lib/text.ts";
import { MASK, maskShapes } from "./shapes.ts";

/** Text is cut before it is masked, so that a huge command costs no more than a short one. */
const MAX_READ = 4000;
const MAX_KEPT = 300;

const WORD = /(?:[^\s'"\\]|\\[\s\S]?|'[^']*(?:'|$)|"(?:[^"\\]|\\[\s\S]?)*(?:"|\\?$))+/g;
/** A name, path, ref or pattern. Any other word is free text, which may be a password, a query or a file's content. */
const PLAIN = /^[\w@%+:,./~^*${}\u0080-\uffff-]*$/;
/** A path with brackets in it, or an absolute one with spaces. */
const ODD_PATH = /^(?:\/[\w.~*()[\]/ \u00a0-\uffff-]*|[\w.~-]+\/[\w.*()[\]/\u00a0-\uffff-]*)$/;
/** A path with backslashes. It may hold spaces only if it starts with a drive. */
const WINDOWS_PATH =
  /^(?:[a-z]:\\[\w.~*()\\ \u00a0-\uffff-]*|(?:\$env:\w+|%\w+%|[\w.~$-]*)(?:\\[\w.*\u00a0-\uffff-]*)+)$/i;
const OPERATOR = /^(?:\d?>&\d|\d?[<>]{1,2}|&>>?|\|\|?|&&|;)/;
const SECRET_NAMES = wordsIn(
  "pass pwd token secret key auth bearer credential cookie header otp body data value literal",
);
const HARMLESS_VALUES = wordsIn("0 1 2 3 4 5 6 7 8 9 true false prod production staging preview dev");

/** The short option whose value is a secret, by program. `mysql*` also stands for `mysqldump`. */
const SECRET_LETTERS: [letter: string, programs: string][] = [
  [
    "p",
    "mysql* maria* mongo* cqlsh* sshpass* az twine* poetry* uv helm* cf clickhouse* docker* podman* influx* vsce ovsx",
  ],
  ["a", "redis* valkey* keydb* netlify ntl"],
  ["P", "sqlcmd bcp zip unzip"],
  ["t", "vercel vc uv influx"],
  ["k", "dotnet nuget gem openssl"],
  ["b", "gh"],
];
/** What these programs are given is content, but for the words that name a place. */
const CARRIES_CONTENT = wordsIn(
  `curl wget wget2 http https xh xhs httpie invoke-webrequest invoke-restmethod iwr irm echo printf sed awk perl grep
  egrep fgrep rg yes sqlplus`,
);
const CMDLET_PARAMETER = /^-(?:Method|Headers|ContentType|InFile|OutFile)$/i;
const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"];
const FILE = /^(?:(?:\.{0,2}|~|\$\w+)\/[\w./-]*|\.[\w./-]+)$/;

/** A bare word of letters and digits, such as `hunter2`. */
const LIKE_A_PASSWORD = /^(?=.*[A-Za-z])(?=.*\d)[\w@%+^-]{6,}$/;
/** The operands of these programs are files and refs, whatever they look like. */
const TAKES_NAMES = ["git", "rm", "mv", "cp", "cat", "head", "tail", "tee", "find"];

const namesSecret = (word: string): boolean => SECRET_NAMES.some((name) => word.toLowerCase().includes(name));
const isHarmless = (value: string): boolean => HARMLESS_VALUES.includes(value) || /^\/dev\/\w+$/.test(value);
const isUrl = (word: string): boolean => /^[a-z]+:\/\//.test(word);
const isContent = (word: string): boolean =>
  word !== "" && !METHODS.includes(word) && !isUrl(word) && !/^--?[a-z][\w.-]*$/.test(word) && !FILE.test(word);

function secretLettersOf(program: string): string[] {
  const fits = (name: string): boolean =>
    name.endsWith("*") ? program.startsWith(name.slice(0, -1)) : program === name;
  return SECRET_LETTERS.filter(([, programs]) => programs.split(" ").some(fits)).map(([letter]) => letter);
}

/** A command with every word masked that could be a secret or a file's content. */
export function redactCommand(command: string): string {
  const [head = "", ...rest] = command.slice(0, MAX_READ).split("<<");
  const seen = { carriesContent: false, takesNames: false, letters: "" };
  let valueIsSecret = false;
  let inRedirect = false;

  const words = (head.replaceAll("\\\n", " ").match(WORD) ?? []).map((written, index) => {
    const operator = OPERATOR.exec(written)?.[0] ?? "";
    const word = written.slice(operator.length).replaceAll("'", "").replaceAll('"', "");
    const [hidden, isFile] = [valueIsSecret, inRedirect || operator.endsWith("<") || operator.endsWith(">")];
    valueIsSecret = false;
    inRedirect = isFile && !word;
    if (hidden && !operator) return MASK;
    if (isFile) return operator + (PLAIN.test(word) ? maskShapes(word) : MASK);

    if (/^-[A-Za-z]/.test(word)) {
      const at = [...word].findIndex((letter) => seen.letters.includes(letter));
      valueIsSecret = at === word.length - 1;
      if (at > 0) return word.slice(0, at + 1) + (valueIsSecret ? "" : MASK);
      if (seen.carriesContent && !CMDLET_PARAMETER.test(word)) {
        // In a cluster such as `-sSdTEXT`, nothing says where the letters end and the value begins.
        const letters = /^-(?:[A-Za-z]{1,4}$|[sSfLkv]*[A-Za-z]?(?:POST$|PUT$|PATCH$|DELETE$)?)/.exec(word)?.[0] ?? "";
        valueIsSecret = word === letters && "dFHub".includes(word.slice(-1));
        return letters + (word === letters ? "" : MASK);
      }
    }
    const [, name, value] = /^(-*[\w.:@/-]+?)=([\s\S]*)$/.exec(word) ?? [];
    if (name !== undefined && value !== undefined && !name.includes("://")) {
      const isOption = name.startsWith("--") && !namesSecret(name) && !seen.carriesContent;
      const harmless = isHarmless(value) && !namesSecret(name);
      return `${operator}${maskShapes(name)}=${harmless ? value : isOption ? redactWord(value) : MASK}`;
    }
    // `--token X`, and also `set API_KEY X`.
    valueIsSecret = namesSecret(word) && /^(?:--?[\w-]+|\w*_\w*|[A-Z]+|password|token|auth)$/.test(word);
    if (seen.carriesContent && isContent(word) && !CMDLET_PARAMETER.test(word)) return MASK;

    if (index > 0 && !seen.takesNames && !word.startsWith("-") && LIKE_A_PASSWORD.test(word)) return operator + MASK;

    const [program = ""] = path.basename(word).split("@");
    seen.takesNames ||= TAKES_NAMES.includes(program);
    seen.carriesContent ||= CARRIES_CONTENT.includes(program.toLowerCase());
    seen.letters += secretLettersOf(program).join("");
    return operator + redactWord(word);
  });
  return clip([...words, ...(rest.length > 0 ? [`<< ${MASK}`] : [])].join(" "), MAX_KEPT);
}

function redactWord(word: string): string {
  if (/^[a-z][a-z0-9+:]*:\/\/\S*$/i.test(word)) return maskShapes(word);
  if (WINDOWS_PATH.test(word) && !word.split("\\").some((name) => LIKE_A_PASSWORD.test(name))) return maskShapes(word);
  if (!PLAIN.test(word)) return ODD_PATH.test(word) ? `'${maskShapes(word)}'` : MASK;
  // `user:password@host` needs no scheme.
  return maskShapes(word.replace(/^[^:@]*:.*@/, `${MASK}@`));
}

const redactProse = (text: string): string =>
  maskShapes(text.replace(/"[\s\S]*(?:"|$)|"/, MASK)).replace(/(?<=\w=)\S+/g, MASK);

/** A sentence that may quote a command in backticks, or other text in quotes. */
export function redactSentence(sentence: string): string {
  const parts = sentence.slice(0, MAX_READ).split("`");
  // A backtick inside the quoted command would turn its pairs inside out, so all after a heredoc or a quote is masked.
  const masked = parts.map((part, index) => (index % 2 === 1 ? redactCommand(part) : redactProse(part)));
  const cut = parts.findIndex((part, index) => index % 2 === 1 && leavesOpen(part));
  return clip((cut < 0 ? masked : [...masked.slice(0, cut + 1), ""]).join("`"), MAX_KEPT);
}

const leavesOpen = (command: string): boolean =>
  /<<|=$|['"]/.test(command.replace(/'[^']*'|"(?:[^"\\]|\\[\s\S])*"/g, "x"));

const VALUE = String.raw`(?:"[^"\n]*"|'[^'\n]*'|[^\s"']+)`;
const SECRET_WORD =
  "(?:passw(?:or)?d|passphrase|pwd|secret|token|[_-]key|apikey|[_-]pass|authorization|cookie|credentials?)";
/** `TOKEN=x`, `"password": "x"`, `Authorization: Bearer x`, `--token x`, `-u user:x` and "the password is x". */
const NAMED_VALUE = new RegExp(
  String.raw`(${SECRET_WORD}["']? ?[=:] ?(?:(?:Bearer|Basic|token) )?|\bBearer |--[\w-]{0,30}${SECRET_WORD} |(?:-u|--user)[ =]["']?[\w.@-]+:|\bpassword is )${VALUE}`,
  "gi",
);

/** Any text with its credentials masked. Free text stays, so this hides less than `redactCommand`. */
export const redactText = (text: string): string =>
  maskShapes(text)
    .replace(NAMED_VALUE, `$1${MASK}`)
    .replace(/[^;&|\n]+/g, (command) => {
      const letters = wordsIn(command)
        .flatMap((word) => secretLettersOf(path.basename(word)))
        .join("");
      return letters
        ? command.replace(new RegExp(String.raw`(\s-[${letters}] ?)(?!-)${VALUE}`, "g"), `$1${MASK}`)
        : command;
    });
