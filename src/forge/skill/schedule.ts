const DAYS = ["sun", "mon", "tues", "wednes", "thurs", "fri", "satur"].map(
  (day, index) =>
    new RegExp(
      `\\b${day}days?\\b|${"日月火水木金土"[index]}曜|(?:[周週]|星期|礼拜)[${"日一二三四五六"[index]}${index ? "" : "天"}]`,
    ),
);
const DEFAULT_HOUR = 9;
/** Cron cannot say these, and a near miss would be worse than none. */
const INEXPRESSIBLE =
  /\b(?:other|twice|times|bi-?\w+ly|fortnight\w*|first|second|third|last|end|two|three|except)\b|隔|月末|月底|第|[次回两]/;

function timeIn(text: string): string {
  const clock =
    /(\d{1,2})(?:[:：](\d\d)\s*([ap]m)?|\s*([ap]m)\b|[時点點时](?!間)(?:(\d{1,2})分?|(半))?)|\bat (\d{1,2})\b(?!:)/.exec(
      text,
    );
  const late = /pm\b|afternoon|evening|night|午後|夕方|夜|下午|晚/.test(text);
  if (!clock) return `0 ${/noon\b|正午|中午/.test(text) && !late ? 12 : late ? 18 : DEFAULT_HOUR}`;
  const hour = Number(clock[1] ?? clock[7]);
  const minute = clock[6] ? 30 : Number(clock[2] ?? clock[5] ?? 0);
  return `${minute % 60} ${late && hour < 12 ? hour + 12 : /am\b/.test(text) ? hour % 12 : hour % 24}`;
}

/** The five cron fields for a frequency in plain English, Japanese or Chinese, where it can be told. */
export function cronFor(every: string): string | undefined {
  const text = every
    .normalize("NFKC")
    .toLowerCase()
    .replace(/に?[1一][次回]/, "")
    .trim();
  if (/^(?:[\d*/,-]+\s+){4}[\d*/,-]+$/.test(text)) return text.replace(/\s+/g, " ");
  if (INEXPRESSIBLE.test(text)) return undefined;
  const [, count, unit = ""] =
    /(\d+)\s*(min|分钟|分ごと|h\b|hour|時間|个?小时|d\b|day|w\b|week|month|日ごと|天|週間|周|个月|[かヶ]月)/.exec(
      text,
    ) ?? [];
  if (/^(?:min|分)/.test(unit)) return 60 % Number(count) === 0 ? `*/${count} * * * *` : undefined;
  if (/^h|時間|小时/.test(unit)) return 24 % Number(count) === 0 ? `0 */${count} * * *` : undefined;
  if (count && count !== "1") return undefined;
  if (/hour|毎時|每小时/.test(text)) return "0 * * * *";

  const time = timeIn(text);
  const days = DAYS.flatMap((day, index) => (day.test(text) ? index : []));
  if (/weekday|work(?:ing)? ?day|business day|平日|工作日/.test(text)) return `${time} * * 1-5`;
  if (/month|毎月|每个?月/.test(text)) return `${time} ${/(\d{1,2})(?:st|nd|rd|th|[日号])/.exec(text)?.[1] ?? 1} * *`;
  if (days.length)
    return `${time} * * ${days.join(/ to |through|から|[到至~-]/.test(text) && days.length === 2 ? "-" : ",")}`;
  if (/weekend|[周週]末/.test(text)) return `${time} * * 6`;
  if (/week|[周週]|星期/.test(text)) return `${time} * * 1`;
  return /daily|day|morning|evening|night|毎[日朝晩夜]|每[天日晚]/.test(text) ? `${time} * * *` : undefined;
}

/** The words of a task that say how often it comes round. */
export const frequencyIn = (task: string): string =>
  /\b(?:every|each) (?:\w+ )?(?:minute|hour|\w*day|week|month|morning|evening|night)[^.,;\n]*|\b(?:hour|dai|night|week|month)ly\b|[毎每][日天朝晩週周月][^。、，\n]{0,8}/i.exec(
    task,
  )?.[0] ?? "";
