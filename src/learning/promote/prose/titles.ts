import { STOP_SIGN } from "./cues.ts";
import { anyOf, first, notAfter, notBefore, re, words } from "./patterns.ts";
import type { Sentence } from "./sentences.ts";

const DECORATION = re`[^\p{L}§]*`;

/** These words ban only when they are the whole title: "Never do this", but not "Never a dull moment". */
const BARE_BAN = anyOf("never, don'?ts?, do nots?, avoid, bad, wrong, incorrect, instead of, not, NG");
const FILLERS = re`(?:\s+${anyOf("do, use, run, ever, this, these, list")})*`;

const BANS = first(
  `^${DECORATION}${BARE_BAN}${FILLERS}${DECORATION}$`,
  words(re`forbidden, prohibit\w+, banned, disallowed, anti-?patterns?, off.limits`),
  words(re`not allowed, not to \w+, never to \w+, to avoid, never do`),
  re`^\W*${STOP_SIGN}`,
  anyOf("禁止, 厳禁, [てで]はいけない, やらないこと, しないこと, 避けるべき, アンチパターン"),
  anyOf(re`^\W*不要做, [严嚴]禁, 禁忌, 反模式`),
);

/** "Do's and don'ts" holds both kinds. */
const ALLOWS = first(
  words("do'?s"),
  re`\bdo\s*${anyOf("and, &, /")}`,
  notAfter(re`not\s+`) + words("allowed"),
  anyOf(`✅, 推奨, 推荐, 許可, ${notAfter("不")}允许`),
);

const RECOMMENDS = first(
  re`^${DECORATION}${anyOf("prefer, instead, always, do, good, correct, ok, allowed")}\b${notBefore(re`\s+not\b`)}`,
  `^${DECORATION}${anyOf("✅, 代わりに, [请請]使用, 改用")}`,
  re`^\W*use\b.*(?:\binstead\W*|:\s*)$`,
);

const ANNOUNCES_LIST = first(re`[:：]\s*$`, anyOf("以下, 次の, 下列"));

/** Whether all that stands under this heading, label or column title is forbidden. */
export const isBanningTitle = ({ plain }: Sentence): boolean =>
  BANS.test(plain.replace(/[:：]\s*$/, "")) && !ALLOWS.test(plain);

/** Whether a sentence says what to do instead, even if it stands among forbidden things. */
export const recommends = ({ plain }: Sentence): boolean => RECOMMENDS.test(plain);

export const announcesList = ({ plain }: Sentence): boolean => ANNOUNCES_LIST.test(plain);
