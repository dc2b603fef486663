// The wording by which a sentence forbids something, in English, Japanese and Chinese.
import { after, anyOf, every, first, notAfter, notBefore, re, words } from "./patterns.ts";

/** Where an order can begin: at the start, after punctuation, or after one of these words. */
const opening = (list: string): string => re`(?:^|[^\w\s§]|\b${anyOf(list)})\s{0,6}`;

const COLON = re`\s*[:：]`;
const BANNED = "forbidden, prohibited, banned, disallowed";

// "It never prints" describes, and "never print" forbids.
const SUBJECT = re`\b${anyOf("is, are, was, were, has, have, had, will, would, can, could, they, it")}\s+`;
const THIRD_PERSON = re`\w+[^\Wsu]s`;
const PAST_TENSE = re`(?!embed|shred)\w+[^\We]ed|seen|been|ran`;
const NEVER = re`${notAfter(re`[\w-]`, SUBJECT)}never\b${notBefore("-", re`\s+(?:${THIRD_PERSON}|${PAST_TENSE})\b`)}`;

const DO_NOT = re`${after(opening("please, so, and, but, then, you, we, agents, just"))}${anyOf("don'?t, do not, avoid")}\b`;
const MUST_NOT = re`\b${anyOf("must, should, shall")}(?:\s+not|\s+never|n't)\b`;
const MAY_NOT = words("you may not, you cannot, you can't, not allowed to, refrain from, under no circumstances");
const NEGATED_CLAUSE = `${words("never, not, don't")}[^;,.—]{0,60}`;
/** "Do not deploy by running X" */
const BY_RUNNING = re`\bby${after(NEGATED_CLAUSE)}\s+(?:\w+\s+)?${words("running, invoking, calling")}`;
/** "No force pushes" */
const NO = re`^\W{0,6}no\s${notBefore("need", "longer", "matter", re`one\b`)}`;
/** "Forbidden: X" and "forbidden to X" */
const BANNED_LABEL = re`\b${anyOf(`${BANNED}, not allowed`)}\s*(?::|to\b)`;
const ASK_BEFORE = re`${words(re`ask, confirm, check with, get (?:\w+ )?(?:approval|permission)`)}[^.;]{0,50}?\bbefore\b`;
const JAPANESE_LABEL = anyOf(re`禁止, 厳禁, \bNG`) + COLON;
export const STOP_SIGN = "[❌🚫⛔]";

/** Words that forbid what follows them. */
export const FORBIDS_NEXT = every(
  NEVER,
  DO_NOT,
  MUST_NOT,
  MAY_NOT,
  BY_RUNNING,
  NO,
  BANNED_LABEL,
  STOP_SIGN,
  ASK_BEFORE,
  JAPANESE_LABEL,
);

/** Chinese words that forbid what follows them. Some also occur inside harmless words, as 别 does in 区别. */
export const FORBIDS_NEXT_IN_CHINESE = every(
  `${notAfter("[需重主]")}不要`,
  `不得${notBefore("不")}`,
  `不准${notBefore("确")}`,
  anyOf("不允[许許], 不可以, 不能, 不[应應], 不使用, 禁止, [严嚴]禁, 切勿, [请請]勿, 避免"),
  `${notAfter("[区分特级类识个性]")}[别別]${anyOf("再, 直接")}?${anyOf("用, 使用, 运行, 执行, 改, 提交")}`,
);

const NOT_ALLOWED = `${BANNED}, off.limits, not allowed, not permitted, never allowed, never permitted`;
const IS_BANNED = re`${words("is, are")}\s+(?:strictly\s+)?${words(NOT_ALLOWED)}${notBefore(re`\s+to\b`)}`;
const MUST_NOT_BE_RUN = words("(?:must|should) (?:not|never) be (?:used|run|called|invoked|executed)");
/** 〜しないこと orders, and できない or 必要がない only states. */
const STATEMENT = anyOf("でき, 存在し, 必要[はが]?, 問題[はが]?, [てで]い, では, が, 少, しか");
const AT_THE_END = re`(?=\s*(?:[。.（(|]|$))`;
const JAPANESE_NEGATIVE = anyOf(
  `ないで, ないこと, ないよう, ない${AT_THE_END}, 使いません, 使用しません, 実行しません`,
);

/** Words that forbid what precedes them. */
export const FORBIDS_LAST = every(
  IS_BANNED,
  MUST_NOT_BE_RUN,
  anyOf(`禁止, 厳禁, 不可${notBefore("[能欠以]")}, ダメ`) + notBefore(COLON),
  re`${after(re`[はも]\s*`)}NG\b`,
  `[てで]は${anyOf("いけ, なら, なり, だめ")}`,
  anyOf("べからず, べきでは, 避け[るて], 控え[るて]"),
  notAfter(STATEMENT) + JAPANESE_NEGATIVE,
);

/** A contrast forbids only in a sentence that tells the reader what to use. */
export const TELLS_WHAT_TO_USE = first(
  re`${opening("always, must, should, please, we, only, project, repo")}${anyOf("uses?, prefer, run")}\b`,
  "[使用]",
  re`§\s*,\s*not\s+§`,
);

const BREAK = re`(?:[,;(—–]|\s-|\band|\bbut|${after("§")})`;

/** "Use X, not Y" */
export const CONTRASTS_NEXT = every(
  re`${BREAK}\s*not\b${notBefore(re`\s+${anyOf("just, only, yet")}`)}`,
  words("instead of, rather than"),
  after(`${words("prefer")}.{1,80}`) + words("over"),
  anyOf("而不是, 而非, 代替, 替代"),
);
export const CONTRASTS_LAST = every(anyOf("ではなく, じゃなく, の代わりに, のかわりに, 使わず, 使用せず"));

/** "Always use X" forbids the other ways, and names none of them. */
export const LEAVES_ONE_WAY = first(
  words(re`always use, only use, use only, use \S+ only, use \S+ exclusively`),
  "必ず.{0,40}使",
  "のみを?使",
  `${anyOf("必须, 只能, 只, 一律, 始终")}使用`,
);

const PUNCTUATION = re`[;|—–→(（；。✅]|\s--?\s|[-=]>|${after(re`§\s*`, re`\.`)}[:：.]`;
const FILLERS = re`(?:${anyOf("and, but, just, always, please, only")}\s+)*`;
/** ", use Y" and ", it breaks Z" */
const NEW_CLAUSE = re`[,:]\s*${FILLERS}${words("use, run, prefer, try, call, do, go, it, this, that, they, we, you, which, so, as")}`;
const REASON_OR_CONDITION = words(
  "because, since, unless, except, without, before, after, until, when, while, if, for",
);
const OTHER_WAY = words("instead, but, than, in favou?r, always, prefer");
/** Verbs that take the command as their object: "never skip `npm test`" does not forbid it. */
const ACTS_ON_IT = words(
  re`skip\w*, forget, omit, ignore, bypass, hesitate, remove, delete, disable, change, modify, edit`,
);
/** A separator between the commands of a list does not end the clause. */
const CHINESE_COMMA = `，${notBefore(re`\s*§+\s*(?:[，、。或和等]|$)`)}`;

/** Where the forbidden thing ends, and its reason, its condition or the way to go begins. */
export const CLAUSE_END = first(
  PUNCTUATION,
  NEW_CLAUSE,
  REASON_OR_CONDITION,
  OTHER_WAY,
  ACTS_ON_IT,
  CHINESE_COMMA,
  anyOf("[请請], 改用, 而是, 应该, 跳过, 忘记"),
);

/** Where a forbidden thing begins that precedes its cue. */
export const CLAUSE_START = every(
  "[;|—–；。：]",
  `${notAfter(re`§\s*`)}[、，,]`,
  words("but, and note"),
  anyOf("使い, 使って, ので, ため, 前に, 後に"),
);

/** "Do not forget X" and "do not commit without X" ask for X. */
export const ASKS_FOR_IT = first(anyOf("忘れ, 省略, スキップ, 飛ば, せずに, なしで"));

export const CALLS_FOR_CONSENT = first(
  words(re`ask\w*, permission, confirm\w*, approv\w+, consent, sign-off, explicit\w*, unless, told, request\w*`),
  anyOf("確認, 許可, 承認, 指示, 勝手に"),
  anyOf("确认, 许可, 批准, 同意, 询问, 擅自"),
);

const MILESTONE = words(
  re`commit\w*, push\w*, PRs?, pull requests?, merg\w+, finish\w*, done, complet\w+, submit\w*, deploy\w*, releas\w+, publish\w*`,
);
const BEFORE_MILESTONE = re`${words("before, prior to")}[^.;]{0,40}?${MILESTONE}`;
const CHECK = words("run, pass, passes, passing");

/** "Run the tests before you commit" forbids the commit that comes first. */
export const SETS_AN_ORDER = first(
  `${CHECK}.{0,200}${BEFORE_MILESTONE}`,
  `${BEFORE_MILESTONE}.{0,200}${CHECK}`,
  re`${anyOf("コミット, プッシュ, PR, マージ, 完了")}.{0,8}前[にはの].{0,80}${anyOf("実行, 通")}`,
  re`${anyOf("提交, 推送, 合并, 完成")}.{0,6}前.{0,80}${anyOf("运行, 执行, 通过")}`,
);

/** The sentence asks for something along with a step, so a rule may hold that step back until it is there. */
export const SETS_A_CONDITION = first(
  words("before, prior to, after, without, until, unless, first, when, whenever, must, always, every, each"),
  words("messages?, titles?, descriptions?, conventional"),
  anyOf("前, 後, 后, なし, せず, 必ず, 必须, 先, メッセージ"),
);
