/** Holds the obstacles that nothing else identifies, so that new words alone never make a new blocker. */
const UNFILED = "reported-obstacle";

const HTTP_STATUS = /(?<![\w.,:/-])(40[1-5]|410|429|451|50[0-4])(?![\w/-]|[.,]\d)/;
const SYSTEM_ERROR = /\bE(?:ACCES|PERM|NOENT|NOSPC|NOTFOUND|TIMEDOUT|CONN[A-Z]+|AI_AGAIN)\b/;
const MISSING_PROGRAM = /([\w.+-]+): (?:command )?not found/;

/** A name for a tool's error that does not depend on the words around it. */
export function errorId(text: string): string | undefined {
  const status = HTTP_STATUS.exec(text)?.[1];
  if (status) return `http-${status}`;
  const program = MISSING_PROGRAM.exec(text)?.[1];
  return program ? `missing-${program}` : SYSTEM_ERROR.exec(text)?.[0].toLowerCase();
}

const slug = (text: string): string =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 60).replace(/-$/, "");

/** The blocker that an obstacle counts as. `filedAs` is the judge's word, if it gave one. */
export function blockerIdFor(obstacle: string, filedAs: string | undefined, known: string[]): string {
  const id = slug(filedAs ?? "");
  if (!id) return errorId(obstacle) ?? UNFILED;
  return known.find((each) => each === filedAs) ?? known.find((each) => slug(each) === id) ?? id;
}
