import { withLf } from "../../../lib/text-file.ts";
import { bullets } from "../format.ts";
import { rulesIn } from "../loop/bundle.ts";
import type { ReportWords } from "../report/words/english.ts";
import type { LearnedRule } from "../state/schema.ts";

const ITEM = /^(?:[-*+]|\d+[.)])(?: +|$)/;
const HEADING = /^#+ /;
const FENCE = /^\s*(?:```|~~~)/;
const ID = /^\*\*(R\d+)\*\*\s*/;

/** A rule keeps its lines, but no control character and no space at a line's end. */
export const tidyRule = (text: string): string =>
  withLf(text)
    .replace(/[^\P{Cc}\n\t]/gu, " ")
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
    .trim();

const unprovenMark = (words: ReportWords): string => `_(${words.unprovenMark})_`;

/** The rules of a bundle as a Markdown list. */
export const ruleList = (bundle: LearnedRule[], words: ReportWords): string =>
  bullets(
    rulesIn(bundle).map(({ id, text, proven }) => {
      const mark = proven === false ? ` ${unprovenMark(words)}` : "";
      return `**${id}**${mark}${FENCE.test(text) ? "\n" : " "}${text}`;
    }),
  );

/** Reads `rules.md` as a person may have left it. Each list item or paragraph is a rule, and a new one has no id. */
export function parseRuleList(markdown: string, words: ReportWords): { id?: string; text: string }[] {
  const items: string[] = [];
  let inFence = false;
  let afterGap = true;
  for (const line of withLf(markdown).split("\n")) {
    // A fence that one rule leaves open ends where the next numbered rule begins.
    if (ITEM.test(line) && ID.test(line.replace(ITEM, ""))) inFence = false;
    const isFence = FENCE.test(line);
    const isHeading = !inFence && HEADING.test(line);
    const opens = !inFence && (ITEM.test(line) || (afterGap && !isFence && /^\S/.test(line)));
    if (isHeading) items.push("");
    else if (opens) items.push(line.replace(ITEM, ""));
    else items.push(`${items.pop() ?? ""}\n${line.replace(/^ {1,2}/, "")}`);
    if (isFence) inFence = !inFence;
    afterGap = isHeading || line.trim() === "";
  }
  return items
    .map((item) => ({ id: ID.exec(item)?.[1], text: tidyRule(item.replace(ID, "").replace(unprovenMark(words), "")) }))
    .filter(({ text }) => text && text !== words.noRuleNeeded && text !== words.noRuleProven);
}
