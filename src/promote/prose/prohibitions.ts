import { type Block, blocksOf, TABLE_RULE } from "./blocks.ts";
import { commandsIn } from "./commands.ts";
import { asksForConsent, bannedClauses, firstClause, forbiddenClauses, isBanningTitle, recommends } from "./cues.ts";
import { cellsOf, oneLine, type Sentence, sentenceOf, sentencesOf } from "./sentences.ts";

/** A sentence that forbids something. */
export interface Prohibition {
  line: number;
  /** As it stands in the file, on one line. */
  text: string;
  /** The heading or lead-in that makes it a prohibition, if its own words do not. */
  under?: string;
  /** The commands in backticks that it forbids. */
  commands: string[];
  /** The commands and programs that it forbids whatever their arguments. */
  outright: string[];
  /** It forbids only what the user has not agreed to. */
  unlessAgreed: boolean;
}

/** No sentence is this long, and the search of one that was would be slow. */
const MOST_CHARACTERS = 2000;

function prohibitionOf(block: Block, sentence: Sentence, clauses: Sentence[], under?: string): Prohibition {
  const named = clauses.flatMap((clause) => commandsIn(clause, sentence));
  const having = (key: "quoted" | "outright") => [
    ...new Set(named.filter((each) => each[key]).map((each) => each.command)),
  ];
  return {
    line: block.line + block.text.slice(0, sentence.offset).split("\n").length - 1,
    text: oneLine(sentence.raw),
    under: under && oneLine(under),
    commands: having("quoted"),
    outright: having("outright"),
    unlessAgreed: asksForConsent(`${under ?? ""} ${sentence.plain}`),
  };
}

/** Any sentence as a prohibition, whether or not its words mark it as one. */
export function asProhibition(text: string, line: number): Prohibition {
  const sentence = sentenceOf(text.slice(0, MOST_CHARACTERS));
  return prohibitionOf({ kind: "paragraph", line, text, depth: 0 }, sentence, forbiddenClauses(sentence) ?? []);
}

/** A line such as "Do not:" that introduces a list. `depth` is that of the item that holds it, or -1. */
interface LeadIn {
  depth: number;
  /** Its text, if it forbids what the list holds. */
  ban: string | undefined;
}

/** What the block makes of a list that follows it, if anything. */
function leadInOf(block: Block, last: Sentence): LeadIn | undefined {
  const depth = block.kind === "item" ? block.depth : -1;
  const isLabel = /^(\*\*|__)[^*_]+\1$/.test(block.text.trim());
  if (!isLabel && !/[:：]\s*$|以下|次の|下列/.test(last.plain)) return undefined;
  const clauses = bannedClauses(last);
  // "Never use `npm`. Run these:" and "Never use `npm`; run these:" introduce the way to go.
  const isOpen = clauses.some(
    ({ plain, raw }) => !raw.includes("`") && (/[:：]\s*$|以下|次の|下列/.test(plain) || !plain.trim()),
  );
  if (isOpen || (clauses.every(({ raw }) => !raw.includes("`")) && isBanningTitle(last)))
    return { depth, ban: last.raw };
  return recommends(last) ? { depth, ban: undefined } : undefined;
}

function inRow(block: Block, titles: Sentence[], ban: string | undefined): Prohibition[] {
  const row = sentenceOf(block.text.slice(0, MOST_CHARACTERS));
  const cells = cellsOf(row);
  const banned = titles.flatMap((title, column) => (isBanningTitle(title) ? column : []));
  const columns = banned.length === 0 && ban ? [0] : banned;
  const clauses = cells.flatMap((cell, column) =>
    columns.includes(column) && /[^\s—–-]/.test(cell.raw) ? [firstClause(cell)] : (forbiddenClauses(cell) ?? []),
  );
  const under = banned.length > 0 ? `| ${titles.map(({ raw }) => raw).join("|")} |` : ban;
  return clauses.length > 0 ? [prohibitionOf(block, row, clauses, under)] : [];
}

function inSentence(block: Block, sentence: Sentence, ban: string | undefined): Prohibition[] {
  const clauses = forbiddenClauses(sentence);
  const isListed = ban !== undefined && block.kind === "item" && sentence.offset === 0 && !recommends(sentence);
  if (!isListed) return clauses ? [prohibitionOf(block, sentence, clauses)] : [];
  const hasOwnWords = clauses?.some((clause) => clause.offset < 16 || clause.raw.includes("`")) ?? false;
  return [prohibitionOf(block, sentence, hasOwnWords && clauses ? clauses : [firstClause(sentence)], ban)];
}

/** Every prohibition in a Markdown text whose lines end in LF, in English, Japanese or Chinese. */
export function findProhibitions(markdown: string): Prohibition[] {
  const blocks = blocksOf(markdown);
  let section: { depth: number; ban: string } | undefined;
  let leadIns: LeadIn[] = [];
  let titles: Sentence[] = [];
  return blocks.flatMap((block, index) => {
    const next = blocks[index + 1];
    const sentences = sentencesOf(block.text).map(({ raw, offset }) =>
      sentenceOf(raw.slice(0, MOST_CHARACTERS), offset),
    );
    const last = sentences.at(-1);
    if (!last) return [];
    if (block.kind !== "row") leadIns = leadIns.filter(({ depth }) => block.kind === "item" && depth < block.depth);
    if (block.kind === "heading") {
      if (section && (block.depth <= section.depth || recommends(last))) section = undefined;
      if (isBanningTitle(last) && !last.raw.includes("`")) {
        section = { depth: block.depth, ban: block.text };
        if (next?.kind === "item" || next?.kind === "row" || last.raw.length < 20) return [];
      }
    }
    const ban = (leadIns.at(-1) ?? section)?.ban;
    if (block.kind === "row") {
      if (TABLE_RULE.test(block.text)) return [];
      if (!next || !TABLE_RULE.test(next.text)) return inRow(block, titles, ban);
      titles = cellsOf(sentenceOf(block.text));
      return [];
    }
    const opensList =
      next?.kind === "row" || (next?.kind === "item" && (block.kind !== "item" || next.depth > block.depth));
    const leadIn = opensList && block.kind !== "heading" ? leadInOf(block, last) : undefined;
    // What is listed under a forbidden item explains it, or gives the way to go.
    if (leadIn || (opensList && block.kind === "item")) leadIns.push(leadIn ?? { depth: block.depth, ban: undefined });
    return sentences.slice(0, leadIn?.ban ? -1 : undefined).flatMap((sentence) => inSentence(block, sentence, ban));
  });
}
