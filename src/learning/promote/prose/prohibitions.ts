import { unique } from "../../../lib/list.ts";
import { oneLine } from "../../../lib/text.ts";
import { type ProseBlock, proseBlocks, TABLE_RULE } from "./blocks.ts";
import { bannedClauses, firstClause, forbiddenClauses } from "./clauses.ts";
import { commandsIn } from "./commands.ts";
import { CALLS_FOR_CONSENT, SETS_AN_ORDER } from "./cues.ts";
import { type Sentence, splitCells, splitSentences, toSentence } from "./sentences.ts";
import { announcesList, isBanningTitle, recommends } from "./titles.ts";

/** A sentence that forbids something, or that asks for a check before a step. */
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
  /** The sentence forbids only what the user has not agreed to. */
  unlessAgreed: boolean;
  /** The sentence may ask for one thing before another, though no known word in it says so. */
  maySetCondition?: boolean;
}

/** A banning heading that is shorter is only a title; a longer one is a prohibition itself. */
const SHORTEST_BANNING_SENTENCE = 20;
/** An item with a cue this near its start, as in "Never edit…", says for itself what it forbids. */
const OPENING_LENGTH = 16;

const hasCode = ({ raw }: Sentence): boolean => raw.includes("`");

function buildProhibition(block: ProseBlock, sentence: Sentence, clauses: Sentence[], under?: string): Prohibition {
  const named = clauses.flatMap((clause) => commandsIn(clause, sentence));
  const having = (key: "quoted" | "outright") => unique(named.filter((each) => each[key]).map((each) => each.command));
  return {
    line: block.line + block.text.slice(0, sentence.offset).split("\n").length - 1,
    text: oneLine(sentence.raw),
    under: under && oneLine(under),
    commands: having("quoted"),
    outright: having("outright"),
    unlessAgreed: CALLS_FOR_CONSENT.test(`${under ?? ""} ${sentence.plain}`),
  };
}

/** Any sentence as a prohibition, whether or not its words mark it as one. */
export function asProhibition(text: string, line: number): Prohibition {
  const sentence = toSentence(text);
  return buildProhibition({ kind: "paragraph", line, text, depth: 0 }, sentence, forbiddenClauses(sentence) ?? []);
}

/** A line such as "Do not:" that introduces a list. `depth` is that of the item that holds it, or -1. */
interface LeadIn {
  depth: number;
  /** The lead-in's text, if it forbids what the list holds. */
  ban: string | undefined;
}

/** The block as a lead-in, if it bans or recommends the list that follows it. */
function asLeadIn(block: ProseBlock, last: Sentence): LeadIn | undefined {
  const depth = block.kind === "item" ? block.depth : -1;
  const isLabel = /^(\*\*|__)[^*_]+\1$/.test(block.text.trim());
  if (!isLabel && !announcesList(last)) return undefined;
  const clauses = bannedClauses(last);
  // "Never use `npm`. Run these:" and "Never use `npm`; run these:" introduce the way to go.
  const isOpen = clauses.some((clause) => !hasCode(clause) && (announcesList(clause) || !clause.plain.trim()));
  if (isOpen || (!clauses.some(hasCode) && isBanningTitle(last))) return { depth, ban: last.raw };
  return recommends(last) ? { depth, ban: undefined } : undefined;
}

function inRow(block: ProseBlock, titles: Sentence[], ban: string | undefined): Prohibition[] {
  const row = toSentence(block.text);
  const cells = splitCells(row);
  const banned = titles.flatMap((title, column) => (isBanningTitle(title) ? column : []));
  const columns = banned.length === 0 && ban ? [0] : banned;
  const clauses = cells.flatMap((cell, column) =>
    columns.includes(column) && /[^\s—–-]/.test(cell.raw) ? [firstClause(cell)] : (forbiddenClauses(cell) ?? []),
  );
  const under = banned.length > 0 ? `| ${titles.map(({ raw }) => raw).join("|")} |` : ban;
  return clauses.length > 0 ? [buildProhibition(block, row, clauses, under)] : [];
}

function inSentence(block: ProseBlock, sentence: Sentence, ban: string | undefined): Prohibition[] {
  const clauses = forbiddenClauses(sentence) ?? (SETS_AN_ORDER.test(sentence.plain) ? [] : undefined);
  const isListed = ban !== undefined && block.kind === "item" && sentence.offset === 0 && !recommends(sentence);
  if (!isListed) return clauses ? [buildProhibition(block, sentence, clauses)] : [];
  const hasOwnWords = clauses?.some((clause) => clause.offset < OPENING_LENGTH || hasCode(clause));
  return [buildProhibition(block, sentence, clauses && hasOwnWords ? clauses : [firstClause(sentence)], ban)];
}

/** Every prohibition in a Markdown text whose lines end in LF, in English, Japanese or Chinese. */
export function findProhibitions(markdown: string): Prohibition[] {
  const blocks = proseBlocks(markdown);
  let section: { depth: number; ban: string } | undefined;
  let leadIns: LeadIn[] = [];
  let titles: Sentence[] = [];
  return blocks.flatMap((block, index) => {
    const next = blocks[index + 1];
    const sentences = splitSentences(block.text);
    const last = sentences.at(-1);
    if (!last) return [];
    if (block.kind !== "row") leadIns = leadIns.filter(({ depth }) => block.kind === "item" && depth < block.depth);
    if (block.kind === "heading") {
      if (section && (block.depth <= section.depth || recommends(last))) section = undefined;
      if (isBanningTitle(last) && !hasCode(last)) {
        section = { depth: block.depth, ban: block.text };
        if (next?.kind === "item" || next?.kind === "row" || last.raw.length < SHORTEST_BANNING_SENTENCE) return [];
      }
    }
    const ban = (leadIns.at(-1) ?? section)?.ban;
    if (block.kind === "row") {
      if (TABLE_RULE.test(block.text)) return [];
      if (!next || !TABLE_RULE.test(next.text)) return inRow(block, titles, ban);
      titles = splitCells(toSentence(block.text));
      return [];
    }
    const opensList =
      next?.kind === "row" || (next?.kind === "item" && (block.kind !== "item" || next.depth > block.depth));
    const leadIn = opensList && block.kind !== "heading" ? asLeadIn(block, last) : undefined;
    // What is listed under a forbidden item explains it, or gives the way to go.
    if (leadIn || (opensList && block.kind === "item")) leadIns.push(leadIn ?? { depth: block.depth, ban: undefined });
    return sentences.slice(0, leadIn?.ban ? -1 : undefined).flatMap((sentence) => inSentence(block, sentence, ban));
  });
}
