import { diffArrays } from "diff";
import { unique } from "../../../lib/list.ts";
import type { Run } from "./run.ts";

export interface CaseFacts {
  /** The task and its success criteria. A rule may repeat anything that they say. */
  task: string;
  /** The text of each case's files, by the case's name. */
  texts: Map<string, string>;
  runs: Run[];
}

const WORD = /[A-Za-z\d]+(?:[._,:/-][A-Za-z\d]+)*|\p{L}/gu;
/** A heading is part of the form, even where only one example has it. */
const PLAIN_HEADING = /^#+ \D*$/;
const EXPECTED =
  /(?:expect(?:ed|s)?|should be|must be|answer is|wanted|期待値は?|正解は|应为|应该是)[\s:：=]*["'$]?(\d[\d,.]*\d)/giu;

/** In lower case, with single spaces and no thousands separators. */
const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .replace(/\s+/g, " ");

const splitWords = (text: string): string[] => plain(text).match(WORD) ?? [];

function holds(text: string, part: string): boolean {
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
    if (!/[a-z\d]/.test(`${text[at - 1] ?? ""}${text[at + part.length] ?? ""}`)) return true;
  }
  return false;
}

/** Whether a word is an id or a precise figure, and not a threshold, year, status, filler (999) or standard. */
function isParticular(word: string): boolean {
  if (/^(?:19|20)\d\d$|^9+(?:\.9+)?$|^(?:iso|rfc|utf|sha)/.test(word)) return false;
  const digits = word.replace(/\D/g, "").replace(/^0+|0+$/g, "");
  return digits.length >= 4 || (digits.length >= 2 && word.length >= 6 && /[a-z]/.test(word));
}

/** The ways in which a rule could single out the case with this name. A plain word needs "case" before it. */
function caseMentions(name: string): string[] {
  const spellings = [name, name.replace(/\.\w+$/, "")];
  const telling = spellings.filter((each) => /\D/.test(each) && /[\d._-]/.test(each));
  return [...telling, ...spellings.flatMap((each) => [`for case ${each}`, `in case ${each},`, `case "${each}"`])];
}

/**
 * Gives a test for rules that copy an answer. A convention reads the same for every case; an answer belongs to one.
 * So the test looks for what sets one case apart: its name, its data, and checker messages that only it gets.
 */
export function answerFinder({ task, texts, runs }: CaseFacts): (rule: string) => string | undefined {
  const given = plain(task);
  const cases = [...texts.values()].map(plain);
  const casesWith = (part: string): number => cases.filter((text) => holds(text, part)).length;
  const inOneCase = (part: string): boolean => cases.length > 1 && casesWith(part) === 1;
  const inEveryCase = (part: string): boolean => cases.length > 1 && casesWith(part) === cases.length;
  const answers = checkerAnswers(runs);
  const lines = unique(
    [...texts.values()].flatMap((text) => text.split("\n").map((line) => plain(line).trim())),
  ).filter((line) => !PLAIN_HEADING.test(line) && line.length >= (/\d/.test(line) ? 6 : 20));
  const names = [...texts.keys()].map(plain).flatMap(caseMentions);

  return (original) => {
    const rule = plain(original).replace(/\b(iso|rfc) (?=\d)/g, "$1");
    const spaced = splitWords(rule).join(" ");
    return [
      ...answers
        .filter(({ value, isOwn }) => holds(spaced, value) && isOwn() && !inEveryCase(value))
        // A model words each complaint afresh, so a word that differs is an answer only if it comes from one case.
        .filter(({ value, isJudged }) => !isJudged || inOneCase(value) || isParticular(value))
        .map(({ value }) => value),
      ...names.filter((name) => cases.length > 1 && holds(rule, name)),
      ...splitWords(rule).filter((word) => isParticular(word) && casesWith(word) === 1),
      ...lines.filter((line) => holds(rule, line) && inOneCase(line)),
    ].find((part) => !holds(given, part));
  };
}

interface CheckFailure {
  input: string;
  why: string;
  /** The words of `why`, joined by single spaces. */
  spaced: string;
  /** A model wrote it, not the checker. */
  isJudged: boolean;
}

/** The different failures of each check. */
function failuresByCheck(runs: Run[]): CheckFailure[][] {
  const byCheck = new Map<string, Map<string, CheckFailure>>();
  for (const { input, checks, record } of runs) {
    if (input === undefined) continue;
    for (const { id, why } of checks.filter(({ ok }) => !ok)) {
      const isJudged = !record.checks?.some((check) => check.id === id);
      const failure = { input, isJudged, why: plain(why), spaced: splitWords(why).join(" ") };
      byCheck.set(id, (byCheck.get(id) ?? new Map()).set(`${input}/${failure.why}`, failure));
    }
  }
  return [...byCheck.values()].map((failures) => [...failures.values()]);
}

/**
 * The values that fill the same complaint differently from case to case, and the figures that are expected. `isOwn`
 * says that no other case's complaint has it, which is slow, and so is asked only of a value that a rule holds.
 */
function checkerAnswers(runs: Run[]): { value: string; isJudged: boolean; isOwn(): boolean }[] {
  return failuresByCheck(runs).flatMap((failures) =>
    failures.flatMap(({ input, why, spaced, isJudged }) => {
      const others = (): string[] => failures.filter((other) => other.input !== input).map((other) => other.spaced);
      const figures = [...why.matchAll(EXPECTED)].flatMap(([, figure = ""]) => (isParticular(figure) ? figure : []));
      const values = others()
        .slice(0, 3)
        .flatMap((other) => valuesIn(spaced.split(" "), other.split(" ")));
      return unique([...figures, ...values]).map((value) => ({
        value,
        isJudged,
        isOwn: () => !others().some((other) => holds(other, value)),
      }));
    }),
  );
}

/** The words in which a message differs from a similar one. Dissimilar messages give nothing. */
function valuesIn(words: string[], other: string[]): string[] {
  const parts = diffArrays(other, words);
  const shared = parts.flatMap((part) => (part.added || part.removed ? [] : part.value)).length;
  if (2 * shared < Math.max(words.length, other.length)) return [];
  return parts
    .filter((part, index) => part.added && parts[index - 1]?.removed)
    .map((part) => part.value.join(" "))
    .filter((value) => value.length >= (/^\d+$/.test(value) ? 2 : 4));
}
