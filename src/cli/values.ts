import { InvalidArgumentError } from "commander";

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };

/** Names with commas between them, added to those of an earlier use of the option. */
export const parseList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").map((name) => name.trim()),
];

export function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number, such as 20.");
  return Number(text);
}

/** An age such as `2h`, or a date with or without a time, which is local unless it names a zone. */
export function parseMoment(text: string): Date {
  const [, count, unit = ""] = /^(\d+)([smhdw])$/.exec(text) ?? [];
  // With no time of day, JavaScript would take the date as UTC.
  const stamp = /^\d{4}-\d\d-\d\d(?:$|[T ])/.test(text) ? text.replace(/^.{10}$/, "$&T00:00") : "";
  const moment = count ? new Date(Date.now() - Number(count) * (UNIT_MS[unit] ?? 0)) : new Date(stamp);
  if (Number.isNaN(moment.getTime()))
    throw new InvalidArgumentError("Give an age such as 30m, 2h or 7d, or a date such as 2026-03-01.");
  return moment;
}
