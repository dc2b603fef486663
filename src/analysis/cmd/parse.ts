import { MAX_DEPTH, nestedTooDeeply } from "../bash/frame.ts";

export interface Redirect {
  operator: "<" | ">" | ">>";
  /** 1 for standard output. */
  descriptor: number;
  target: string;
}

/** The texts still hold their quotes and `%variables%`, since cmd splits words only after it has expanded those. */
export type Node =
  | { type: "command"; text: string; source: string; redirects: Redirect[] }
  | { type: "group"; body: Node[]; source: string; redirects: Redirect[] }
  | { type: "pipeline"; stages: Node[] }
  /** `operators` stand between the steps: `&`, `&&` or `||`. */
  | { type: "list"; steps: Node[]; operators: string[] }
  /** `exists` is the path of `if exist`. The arms of `if not` are swapped. */
  | { type: "if"; exists?: string; whenTrue?: Node; whenFalse?: Node }
  | { type: "for"; options: string; variable: string; set: string; body: Node };

const WORD = /(?:"[^"\n]*"?|[^\s"&|<>()])+/.source;
const OPERAND = /(?:"[^"\n]*"|[^\s"=])+/.source;
const IF = new RegExp(
  `if +(?:/i +)?(not +)?(?:exist +(${WORD})|(?:defined|errorlevel) +${WORD}|${OPERAND}(?: *== *| +(?:equ|neq|lss|leq|gtr|geq) +)${WORD})`,
  "iy",
);
const FOR = /for +((?:"[^"\n]*"|[^"\n])*?)%%?([a-z]) +in *\(((?:"[^"\n]*"|'[^'\n]*'|[^)"])*)\) *do\b/iy;
const REDIRECT = new RegExp(`(\\d)?(<|>>?)(?:&\\d| *(${WORD}))`, "y");
const COMMENT = /(?:rem(?![^\s])|:)[^\n]*/iy;

class Parser {
  private position = 0;
  private depth = 0;
  private openGroups = 0;
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const match = pattern.exec(this.source);
    if (match) this.position = pattern.lastIndex;
    return match;
  }

  lines(): Node[] {
    const lines: Node[] = [];
    while (this.take(this.openGroups > 0 ? /[\s&|]*(?=[^\s&|)])/y : /[\s&|)]*(?=[^\s&|)])/y)) lines.push(this.list());
    return lines;
  }

  private list(): Node {
    if (++this.depth > MAX_DEPTH) throw nestedTooDeeply();
    const steps = [this.pipeline()];
    const operators: string[] = [];
    for (let operator = this.take(/ *(&&?|\|\|)/y); operator; operator = this.take(/ *(&&?|\|\|)/y)) {
      operators.push(operator[1] ?? "");
      steps.push(this.pipeline());
    }
    this.depth--;
    return { type: "list", steps, operators };
  }

  private pipeline(): Node {
    const stages = [this.stage()];
    while (this.take(/ *\|(?!\|)/y)) stages.push(this.stage());
    return { type: "pipeline", stages };
  }

  private stage(): Node {
    this.take(/[ @,;]*/y);
    if (this.take(COMMENT)) return { type: "list", steps: [], operators: [] };
    if (this.source[this.position] === "(") return this.group();
    const [test, negated, exists] = this.take(IF) ?? [];
    if (test) {
      const arms = [this.list(), this.take(/ *else\b/iy) ? this.list() : undefined];
      const [whenTrue, whenFalse] = negated ? arms.reverse() : arms;
      return { type: "if", exists, whenTrue, whenFalse };
    }
    const [, options = "", variable, set = ""] = this.take(FOR) ?? [];
    return variable ? { type: "for", options, variable, set, body: this.list() } : this.command();
  }

  private group(): Node {
    const start = this.position++;
    this.openGroups++;
    const body = this.lines();
    this.openGroups--;
    this.take(/[\s&|]*\)/y);
    const redirects: Redirect[] = [];
    while (this.take(/ */y) && this.redirect(redirects));
    return { type: "group", body, redirects, source: this.source.slice(start, this.position) };
  }

  private redirect(redirects: Redirect[]): boolean {
    const [whole, descriptor = "1", operator, target] = this.take(REDIRECT) ?? [];
    if (target) redirects.push({ operator: operator as Redirect["operator"], descriptor: Number(descriptor), target });
    return whole !== undefined;
  }

  private command(): Node {
    const start = this.position;
    const redirects: Redirect[] = [];
    let text = "";
    for (let next = this.source[start]; next !== undefined; next = this.source[this.position]) {
      if ("&|\n".includes(next) || (next === ")" && this.openGroups > 0)) break;
      const mayRedirect = "<>".includes(next) || (/\d/.test(next) && this.source[this.position - 1] === " ");
      if (mayRedirect && this.redirect(redirects)) continue;
      const [piece = "", escaped] = this.take(/\^\n?(.?)|"[^"\n]*"?|./sy) ?? [];
      text += escaped ?? piece;
    }
    return { type: "command", text, redirects, source: this.source.slice(start, this.position).trim() };
  }
}

/** The lines of a script for cmd. A group in brackets is part of one line. Any text parses, as it does for cmd. */
export const parseCmd = (source: string): Node[] =>
  new Parser(source.replaceAll("\r", "").replaceAll("\t", " ")).lines();
