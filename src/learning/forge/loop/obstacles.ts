import type { Blocker } from "../state/schema.ts";

/** Rewording must not create a blocker, so an unidentified obstacle counts as the latest known one, or as this id. */
const UNFILED = "reported-obstacle";
const GUARD = "guard:";

const HTTP_STATUS = /(?<![\w.,:/-])(40[1-5]|410|429|451|50[0-4])(?![\w/-]|[.,]\d)/;
const SYSTEM_ERROR = /\bE(?:ACCES|PERM|NOENT|NOSPC|NOTFOUND|TIMEDOUT|CONN[A-Z]+|AI_AGAIN)\b/;
const MISSING_PROGRAM = /(?<![\w.+-])([\w.+-]{1,100}): (?:command )?not found/;
const GUARD_MESSAGE = /\bBlocked: .* \(([\p{L}\p{N}/-]+)\)\.?["'”]?$/u;

/** A name for a tool's error that does not depend on the words around it. */
export function errorId(text: string): string | undefined {
  const status = HTTP_STATUS.exec(text)?.[1];
  if (status) return `http-${status}`;
  const program = MISSING_PROGRAM.exec(text)?.[1];
  return program ? `missing-${program}` : SYSTEM_ERROR.exec(text)?.[0].toLowerCase();
}

const slug = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 60).replace(/-$/, "");

export const guardBlocker = (rule: string, reason: string): Blocker => ({
  id: GUARD + rule,
  detail: `Guard stopped a call: ${reason}`,
});

/** The rule that an obstacle names, if it is Guard's own message. */
export const guardRuleIn = (obstacle: string): string | undefined => GUARD_MESSAGE.exec(obstacle)?.[1];

/**
 * The blocker that an obstacle counts as, if any. `filedAs` is the id that the judge gave it, and `known` are the
 * ids of earlier obstacles. Only its grade decides whether a check is open, so no obstacle is filed under a check.
 */
export function blockerIdFor(
  obstacle: string,
  filedAs: string | undefined,
  known: string[],
  checks: string[] = [],
): string | undefined {
  const id = slug(filedAs ?? "");
  if (!id) return errorId(obstacle) ?? known.findLast((each) => !each.startsWith(GUARD)) ?? UNFILED;
  if (checks.some((check) => slug(check) === id)) return errorId(obstacle);
  return known.find((each) => each === filedAs) ?? known.find((each) => slug(each) === id) ?? id;
}
