import { describeProgram } from "../../../analysis/programs/index.ts";
import { oneLine, wordsIn } from "../../../lib/text.ts";
import { anyOf, first, re, words } from "./patterns.ts";
import { CODE, type Sentence } from "./sentences.ts";

/** A command that a clause forbids. */
export interface Named {
  command: string;
  /** The command stands in backticks. A bare name of a program, as in "not npm", does not. */
  quoted: boolean;
  /** Nothing narrows the command: "never run `git push`", but not "never `git push` to main". */
  outright: boolean;
}

/** Programs that prose names by themselves, and whose options Guard has no need to know. */
const PROGRAMS =
  wordsIn(`npx pip pip3 python3 poetry conda uv pytest cargo brew apt apt-get tsc eslint prettier jest vitest
  kill pkill killall sleep vim nano ssh mvn gradle`);
/** Words that begin a line of code, or of prose, but no command. */
const KEYWORDS =
  wordsIn(`import export const let var function class new return await async as type interface enum from def
  use using public private static throw try catch if else for while any extends implements the a an package func pub fn`);
const GIT_PHRASE = /^(?:push|commit|reset|rebase|checkout|clean|stash|add|merge|restore) -/;
const NAME = /^(?:\.\/[\w./-]+|[a-z][a-z\d_-]*(?:\.sh|\d\.\d+)?)$/;
const LOOKS_LIKE_CODE = /\w\(|\s(?:=>?|[!=]==?)\s|[;{,]$/;
const RUNS = first(words("run, running, execute, executing"), anyOf("実行, 运行, 执行, 執行"));
/** What may follow a command without narrowing it. */
const EMPHASIS = anyOf(re`directly, yourself, here, ever, anywhere, at all, commands?, in this \w+, コマンド, 命令`);
const NOTHING_MORE = first(re`^\s*(?:${EMPHASIS}\s*)?(?:$|[.,!/、，。はをもや或和]|${anyOf("or, and, nor")}\b)`);
/** "Never push with `git`" forbids less than `git`. */
const AS_A_MEANS = first(re`${words("with, via, through, in, from")}\s+$`);
const TO_MAIN = /^\s*(?:directly\s+)?(?:to|into|on)\s+`?(main|master)\b/;
/** A name that may be a program's, as in "never use npm or yarn". */
const BARE_NAME = /(?<=(?:^|\b(?:use|run|using|or|nor)\s|[,/、用行])\s{0,4})[a-z][a-z\d-]*(?![\w-]|\.\w)/g;

const isProgram = (name: string): boolean => PROGRAMS.includes(name) || describeProgram(name) !== undefined;

function commandIn(span: string, clause: string): string | undefined {
  const text = oneLine(span.replace(/^`+|`+$/g, ""))
    .replace(/^\$ /, "")
    .replace(/<([\w-]+)>/g, "$1")
    .replace(/ (?:\.\.\.|…)(?= |$)/g, "");
  if (GIT_PHRASE.test(text)) return `git ${text}`;
  const [name = "", ...rest] = text.replace(/^(?:[A-Z_]+=\S* )+/, "").split(" ");
  if (!NAME.test(name) || KEYWORDS.includes(name)) return undefined;
  if (rest.length === 0) return isProgram(name) || RUNS.test(clause) ? text : undefined;
  return isProgram(name) || !LOOKS_LIKE_CODE.test(text) ? text : undefined;
}

/** The git command that a lone option belongs to, where the sentence or the option itself tells. */
function ownerOf(option: string, { plain }: Sentence): string | undefined {
  const verb = /\b(push|commit)/i.exec(plain)?.[1]?.toLowerCase();
  if (verb) return `git ${verb}`;
  return /^--(?:no-verify|amend|no-gpg-sign)$/.test(option) ? "git commit" : undefined;
}

/** The commands in one forbidden clause of a sentence. */
export function commandsIn(clause: Sentence, sentence: Sentence): Named[] {
  const endsAt = (end: number): boolean =>
    NOTHING_MORE.test(sentence.plain.slice(clause.offset - sentence.offset + end));
  const named: Named[] = [];
  let owner: string | undefined;
  for (const { index, 0: mask } of clause.plain.matchAll(new RegExp(`${CODE}+`, "g"))) {
    const end = index + mask.length;
    const span = clause.raw.slice(index, end);
    const option = /^`(--?[a-z][\w=-]*)`$/i.exec(span)?.[1];
    let command = commandIn(span, clause.plain);
    if (option) {
      // In "`git push` with `--force`", the option narrows the command.
      if (named.at(-1)?.command === owner && !named.at(-1)?.outright) named.pop();
      const base = owner ?? ownerOf(option, sentence);
      command = base && `${base} ${option}`;
    } else owner = command ?? owner;
    if (!command) continue;
    const target = TO_MAIN.exec(clause.raw.slice(end))?.[1];
    if (target && /^git push(?: -\S+)*$/.test(command)) command += ` origin ${target}`;
    const isMeans = !option && AS_A_MEANS.test(clause.plain.slice(0, index));
    named.push({ command, quoted: true, outright: endsAt(end) && !isMeans });
  }
  for (const { index, 0: name } of clause.plain.matchAll(BARE_NAME)) {
    if (isProgram(name) && endsAt(index + name.length)) named.push({ command: name, quoted: false, outright: true });
  }
  return named;
}
