const DAYS = ["sun", "mon", "tues", "wednes", "thurs", "fri", "satur"].map(
  (day, index) =>
    new RegExp(
      `\\b${day}days?\\b|${"日月火水木金土"[index]}曜|(?:[周週]|星期|礼拜)[${"日一二三四五六"[index]}${index ? "" : "天"}]`,
    ),
);
const DEFAULT_HOUR = 9;
/** Frequencies that cron cannot express. A nearly right schedule would be worse than none. */
const INEXPRESSIBLE =
  /\b(?:other|twice|times|bi-?\w+ly|fortnight\w*|first|second|third|last|end|two|three|except)\b|隔|月末|月底|第|[次回两]/;

const CRON_FIELDS = /^(?:[\d*/,-]+\s+){4}[\d*/,-]+$/;
const TWICE_DAILY = /^(?:twice (?:a day|daily)|[1一]日に?[2二]回|[每一]天[两2]次)$/;
const CLOCKS = [
  /(?<hour>\d{1,2}):(?<minute>\d\d)/,
  /(?<hour>\d{1,2})\s*[ap]m\b/,
  /(?<hour>\d{1,2})[時点點时](?!間)(?<minute>\d{1,2}|半)?/,
  /\bat (?<hour>\d{1,2})\b/,
];
const LATE = /pm\b|afternoon|evening|night|午後|夕方|夜|下午|晚/;
const NOON = /noon\b|正午|中午/;

const EVERY_MINUTES = /(\d+)\s*(?:min|分钟|分ごと)/;
const EVERY_HOURS = /(\d+)\s*(?:h\b|hour|時間|个?小时)/;
const EVERY_LONGER = /(\d+)\s*(?:d\b|day|w\b|week|month|日ごと|天|週間|周|个月|[かヶ]月)/;

/** The ways in which a task says how often it comes round. */
const FREQUENCIES = [
  /\b(?:once|twice|\w+ times) (?:(?:a|per) (?:day|week|month)|(?:dai|week|month)ly)\b/i,
  /\b(?:every|each) (?:\w+ )?(?:minute|hour|\w*day|week|month|morning|evening|night)[^.,;\n]{0,100}/i,
  /\b(?:bi-?)?(?:hour|dai|night|week|month)ly\b/i,
  /[毎每][日天朝晩週周月][^。、，\n]{0,8}/,
];

const firstMatch = (patterns: RegExp[], text: string): RegExpExecArray | undefined =>
  patterns.map((pattern) => pattern.exec(text)).find((match) => match !== null);

/** Cron's minute and hour. */
function timeIn(text: string): string {
  const clock = firstMatch(CLOCKS, text)?.groups;
  const late = LATE.test(text);
  if (!clock) return `0 ${late ? 18 : NOON.test(text) ? 12 : DEFAULT_HOUR}`;
  const hour = Number(clock.hour);
  const minute = clock.minute === "半" ? 30 : Number(clock.minute ?? 0) % 60;
  if (late && hour < 12) return `${minute} ${hour + 12}`;
  return `${minute} ${hour % (/am\b/.test(text) ? 12 : 24)}`;
}

/** Cron's day of the month, month and day of the week. */
function daysIn(text: string): string | undefined {
  if (/weekday|work(?:ing)? ?day|business day|平日|工作日/.test(text)) return "* * 1-5";
  if (/month|毎月|每个?月/.test(text)) return `${/(\d{1,2})(?:st|nd|rd|th|[日号])/.exec(text)?.[1] ?? 1} * *`;
  const days = DAYS.flatMap((day, index) => (day.test(text) ? index : []));
  const isRange = days.length === 2 && / to |through|から|[到至~-]/.test(text);
  if (days.length) return `* * ${days.join(isRange ? "-" : ",")}`;
  if (/weekend|[周週]末/.test(text)) return "* * 6";
  if (/week|[周週]|星期/.test(text)) return "* * 1";
  return /daily|day|morning|evening|night|毎[日朝晩夜]|每[天日晚]/.test(text) ? "* * *" : undefined;
}

/** The five cron fields for a frequency in plain English, Japanese or Chinese, where it can be told. */
export function cronFor(every: string): string | undefined {
  const text = every
    .normalize("NFKC")
    .toLowerCase()
    .replace(/に?[1一][次回]/, "")
    .trim();
  if (CRON_FIELDS.test(text)) return text.replace(/\s+/g, " ");
  if (TWICE_DAILY.test(text)) return `0 ${DEFAULT_HOUR},${DEFAULT_HOUR + 12} * * *`;
  if (INEXPRESSIBLE.test(text)) return undefined;
  const [minutes, hours, longer] = [EVERY_MINUTES, EVERY_HOURS, EVERY_LONGER].map((unit) =>
    Number(unit.exec(text)?.[1]),
  );
  if (minutes) return 60 % minutes === 0 ? `*/${minutes} * * * *` : undefined;
  if (hours) return 24 % hours === 0 ? `0 */${hours} * * *` : undefined;
  if (longer && longer > 1) return undefined;
  if (/hour|毎時|每小时/.test(text)) return "0 * * * *";
  const days = daysIn(text);
  return days && `${timeIn(text)} ${days}`;
}

/** The words of a task that say how often it comes round. */
export const frequencyIn = (task: string): string => firstMatch(FREQUENCIES, task)?.[0] ?? "";
