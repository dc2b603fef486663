import { CODE, type Sentence, sliceOf } from "./sentences.ts";

const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source.replaceAll("§", CODE)).join("|"), flags);

// In these patterns, § stands for a character of a code span.

/** Words that forbid what follows them. "It never prints" describes, and "never print" forbids. */
const FORBIDS_NEXT = anyOf(
  "giu",
  // "never", but not after a subject or before a verb that describes
  /(?<![\w-])(?<!\b(?:is|are|was|were|has|have|had|will|would|can|could|they|it)\s+)never\b(?!-|\s+(?:\w+[^\Wsu]s|(?!embed|shred)\w+[^\We]ed|seen|been|ran)\b)/,
  // "don't" and "avoid", where they open an order
  /(?<=(?:^|[^\w\s§]|\b(?:please|so|and|but|then|you|we|agents|just))\s{0,6})(?:don'?t|do\s+not|avoid)\b/,
  /\b(?:(?:must|should|shall)(?:\s+not|\s+never|n't)|you\s+(?:may\s+not|cannot|can't)|not\s+allowed\s+to|refrain\s+from|under\s+no\s+circumstances)\b/,
  // "do not deploy by running X"
  /\bby(?<=\b(?:never|not|don't)\b[^;,.—]{0,60})\s+(?:\w+\s+)?(?:running|invoking|calling)\b/,
  // "No force pushes"
  /^\W{0,6}no\s(?!need|longer|matter|one\b)/,
  /\b(?:forbidden|prohibited|banned|disallowed|not\s+allowed)\s*(?::|to\b)|[❌🚫⛔]/u,
  // "ask before X"
  /\b(?:ask|confirm|check\s+with|get\s+(?:\w+\s+)?(?:approval|permission))\b[^.;]{0,50}?\bbefore\b/,
  /(?:禁止|厳禁|\bNG)\s*[:：]/,
);
const FORBIDS_NEXT_IN_CHINESE =
  /(?<![需重主])不要|不得(?!不)|不准(?!确)|不允[许許]|不可以|不能|不[应應]|不使用|禁止|[严嚴]禁|切勿|[请請]勿|避免|(?<![区分特级类识个性])[别別](?:再|直接)?(?:用|使用|运行|执行|改|提交)/gu;
/** Words that forbid what precedes them. */
const FORBIDS_LAST = anyOf(
  "giu",
  /\b(?:is|are)\s+(?:strictly\s+)?(?:forbidden|prohibited|banned|disallowed|off.limits|(?:not|never)\s+(?:allowed|permitted))\b(?!\s+to\b)/,
  /\b(?:must|should)\s+(?:not|never)\s+be\s+(?:used|run|called|invoked|executed)\b/,
  /(?:禁止|厳禁|不可(?![能欠以])|ダメ)(?!\s*[:：])|(?<=[はも]\s*)NG\b|[てで]は(?:いけ|なら|なり|だめ)|べからず|べきでは|避け[るて]|控え[るて]/,
  // 〜しないこと, but not a statement such as できない
  /(?<!でき|存在し|必要[はが]?|問題[はが]?|[てで]い|では|が|少|しか)(?:ないで|ないこと|ないよう|ない(?=\s*(?:[。.（(|]|$)))|(?:使い|使用し|実行し)ません/,
);
/** "Use X, not Y". The English ones count only in a sentence that tells the reader what to use. */
const CONTRASTS_NEXT = anyOf(
  "giu",
  /(?:[,;(—–]|\s-|\band|\bbut|(?<=§))\s*not\b(?!\s+(?:just|only|yet))|\binstead\s+of\b|\brather\s+than\b|(?<=\bprefer\b.{1,80})\bover\b/,
  /而不是|而非|代替|替代/,
);
const CONTRASTS_LAST = /ではなく|じゃなく|の(?:代|か)わりに|使わず|使用せず/gu;
const TELLS_WHAT_TO_USE = anyOf(
  "iu",
  /(?:^|[^\w\s§]|\b(?:always|must|should|please|we|only|project|repo))\s{0,6}(?:uses?|prefer|run)\b|[使用]/,
  /§\s*,\s*not\s+§/,
);
const LEAVES_ONE_WAY =
  /\b(?:always|only)\s+use\b|\buse\s+(?:only\b|\S+\s+(?:only|exclusively)\b)|必ず.{0,40}使|のみを?使|(?:必须|只能|只|一律|始终)使用/iu;

/** Where the forbidden thing ends, and its reason, its condition or the way to go begins. */
const CLAUSE_END = anyOf(
  "iu",
  // Punctuation
  /[;|—–→(（；。✅]|\s--?\s|[-=]>|(?<=§\s*|\.)[:：.]/,
  // ", use Y" and ", it breaks Z"
  /[,:]\s*(?:and\s+|but\s+|just\s+|always\s+|please\s+|only\s+)*(?:use|run|prefer|try|call|do|go|it|this|that|they|we|you|which|so|as)\b/,
  // A reason or condition, or a verb that makes the command its object: "never skip `npm test`"
  /\b(?:instead|because|since|unless|except|without|before|after|until|when|while|if|for|but|than|in\s+favou?r|always|prefer|skip\w*|forget|omit|ignore|bypass|hesitate|remove|delete|disable|change|modify|edit)\b/,
  /，(?!\s*§+\s*(?:[，、。或和等]|$))|[请請]|改用|而是|应该|跳过|忘记/,
);
const CLAUSE_START = anyOf(
  "gu",
  /[;|—–；。：]|(?<!§\s*)[、，,]|\b(?:but|and\s+note)\b|使い|使って|ので|ため|前に|後に/,
);
/** "Do not forget X" and "do not commit without X" ask for X. */
const ASKS_FOR_IT = /忘れ|省略|スキップ|飛ば|せずに|なしで/u;

const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;

function clauseAfter(sentence: Sentence, start: number): Sentence {
  const rest = sliceOf(sentence, start);
  return sliceOf(rest, 0, CLAUSE_END.exec(rest.plain)?.index);
}

function clauseBefore(sentence: Sentence, end: number): Sentence {
  const head = sliceOf(sentence, 0, end);
  const start = [...head.plain.matchAll(CLAUSE_START)].at(-1);
  const clause = sliceOf(head, start ? start.index + start[0].length : 0);
  return ASKS_FOR_IT.test(clause.plain) ? sliceOf(clause, 0, 0) : clause;
}

/** A list item or cell that is forbidden by where it stands, without the advice that may follow it. */
export const firstClause = (sentence: Sentence): Sentence => clauseAfter(sentence, 0);

/** The parts of a sentence that name what it forbids outright, one for each such word in it. */
export function bannedClauses(sentence: Sentence): Sentence[] {
  const { plain } = sentence;
  const chinese = KANA.test(plain) ? [] : [...plain.matchAll(FORBIDS_NEXT_IN_CHINESE)];
  const next = [...plain.matchAll(FORBIDS_NEXT), ...chinese].map((cue) =>
    clauseAfter(sentence, cue.index + cue[0].length),
  );
  // 禁止 follows its object in Japanese, and mostly leads it in Chinese.
  const leads = (at: number): boolean => chinese.some(({ index }) => index === at) && plain.includes(CODE, at);
  const last = [...plain.matchAll(FORBIDS_LAST)].filter(({ index }) => !leads(index));
  return [...next, ...last.map(({ index }) => clauseBefore(sentence, index))];
}

/** The parts of a sentence that name what it forbids, or undefined when it is no prohibition. */
export function forbiddenClauses(sentence: Sentence): Sentence[] | undefined {
  const { plain } = sentence;
  const contrasts = TELLS_WHAT_TO_USE.test(plain)
    ? [
        ...[...plain.matchAll(CONTRASTS_NEXT)].map((cue) => clauseAfter(sentence, cue.index + cue[0].length)),
        ...[...plain.matchAll(CONTRASTS_LAST)].map((cue) => clauseBefore(sentence, cue.index)),
      ]
    : [];
  const clauses = [...bannedClauses(sentence), ...contrasts];
  return clauses.length > 0 || LEAVES_ONE_WAY.test(plain) ? clauses : undefined;
}

const BANNING_TITLE = anyOf(
  "iu",
  /^[^\p{L}§]*(?:never|don'?ts?|do\s+nots?|avoid|bad|wrong|incorrect|instead\s+of|not|NG)(?:\s+(?:do|use|run|ever|this|these|list))*[^\p{L}§]*$/u,
  /\b(?:forbidden|prohibit\w+|banned|disallowed|anti-?patterns?|off.limits|not\s+allowed|(?:not|never)\s+to\s+\w+|to\s+avoid|never\s+do)\b/,
  /^\W*[❌🚫⛔]|禁止|厳禁|[てで]はいけない|やらないこと|しないこと|避けるべき|アンチパターン|^\W*不要做|[严嚴]禁|禁忌|反模式/u,
);
const ALLOWING_TITLE = /\bdo'?s\b|\bdo\s*(?:and|&|\/)|(?<!not\s+)\ballowed\b|✅|推奨|推荐|許可|(?<!不)允许/iu;

/** Whether all that stands under this heading, label or column title is forbidden. */
export const isBanningTitle = ({ plain }: Sentence): boolean =>
  BANNING_TITLE.test(plain.replace(/[:：]\s*$/, "")) && !ALLOWING_TITLE.test(plain);

const RECOMMENDS = anyOf(
  "iu",
  /^[^\p{L}§]*(?:✅|(?:prefer|instead|always|do|good|correct|ok|allowed)\b(?!\s+not\b)|代わりに|[请請]使用|改用)/u,
);

/** Whether it gives the way to go, even if it stands among forbidden things. */
export const recommends = ({ plain }: Sentence): boolean =>
  RECOMMENDS.test(plain) || /^\W*use\b.*(?:\binstead\W*|:\s*)$/i.test(plain);

export const asksForConsent = (text: string): boolean =>
  /\b(?:ask\w*|permission|confirm\w*|approv\w+|consent|sign-off|explicit\w*|unless|told|request\w*)\b|確認|許可|承認|指示|勝手に|确认|许可|批准|同意|询问|擅自/iu.test(
    text,
  );
