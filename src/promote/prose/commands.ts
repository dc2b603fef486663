import { describeProgram } from "../../shell/programs/index.ts";
import { CODE, oneLine, type Sentence } from "./sentences.ts";

/** A command that a clause forbids. */
export interface Named {
  command: string;
  /** It stands in backticks. A bare name of a program, as in "not npm", does not. */
  quoted: boolean;
  /** Nothing narrows it: "never run `git push`", but not "never `git push` to main". */
  outright: boolean;
}

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Programs that prose names by themselves, and whose options Guard has no need to know. */
const PROGRAMS =
  words(`npx pip pip3 python3 poetry conda uv pytest cargo brew apt apt-get tsc eslint prettier jest vitest
  kill pkill killall sleep vim nano ssh mvn gradle`);
/** Words that begin a line of code, or of prose, but no command. */
const KEYWORDS =
  words(`import export const let var function class new return await async as type interface enum from def
  use using public private static throw try catch if else for while any extends implements the a an package func pub fn`);
const GIT_PHRASE = /^(?:push|commit|reset|rebase|checkout|clean|stash|add|merge|restore) -/;
const NAME = /^(?:\.\/[\w./-]+|[a-z][a-z\d_-]*(?:\.sh|\d\.\d+)?)$/;
const LOOKS_LIKE_CODE = /\w\(|\s(?:=>?|[!=]==?)\s|[;{,]$/;
const RUNS = /\b(?:run|running|execute|executing)\b|実行|运行|执行|執行/i;
const NOTHING_MORE =
  /^\s*(?:(?:directly|yourself|here|ever|anywhere|at\s+all|commands?|in\s+this\s+\w+|コマンド|命令)\s*)?(?:$|[.,!/、，。はをもや或和]|or\b|and\b|nor\b)/i;
const BARE_NAME = /(?<=(?:^|\b(?:use|run|using|or|nor)\s|[,/、用行])\s{0,4})[a-z][a-z\d-]*(?![\w-]|\.\w)/g;

const isProgram = (name: string): boolean => PROGRAMS.has(name) || describeProgram(name) !== undefined;

function commandIn(span: string, clause: string): string | undefined {
  const text = oneLine(span.replace(/^`+|`+$/g, ""))
    .replace(/^\$ /, "")
    .replace(/<([\w-]+)>/g, "$1")
    .replace(/ (?:\.\.\.|…)(?= |$)/g, "");
  if (GIT_PHRASE.test(text)) return `git ${text}`;
  const [first = "", ...rest] = text.replace(/^(?:[A-Z_]+=\S* )+/, "").split(" ");
  if (!NAME.test(first) || KEYWORDS.has(first)) return undefined;
  if (rest.length === 0) return isProgram(first) || RUNS.test(clause) ? text : undefined;
  return isProgram(first) || !LOOKS_LIKE_CODE.test(text) ? text : undefined;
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
    const target = /^\s*(?:directly\s+)?(?:to|into|on)\s+`?(main|master)\b/.exec(clause.raw.slice(end))?.[1];
    if (target && /^git push(?: -\S+)*$/.test(command)) command += ` origin ${target}`;
    const isMeans = !option && /\b(?:with|via|through|in|from)\s+$/i.test(clause.plain.slice(0, index));
    named.push({ command, quoted: true, outright: endsAt(end) && !isMeans });
  }
  for (const { index, 0: name } of clause.plain.matchAll(BARE_NAME)) {
    if (isProgram(name) && endsAt(index + name.length)) named.push({ command: name, quoted: false, outright: true });
  }
  return named;
}
