import { unique } from "../list.ts";

/** One piece of a glob. Text stands for itself. It is plain JSON, so that a policy's globs can be cached. */
export type Part =
  | string
  /** Any characters, or none. */
  | { kind: "star"; slashes: boolean }
  /** One character. `ranges` holds the first and last of each range, as in `az09`. */
  | { kind: "one"; ranges: string; negated: boolean }
  | { kind: "either"; options: Part[][] }
  /** Its parts, once or more. */
  | { kind: "repeat"; parts: Part[] }
  /** Any name, or piece of a name, that its parts do not match. */
  | { kind: "not"; parts: Part[] };

/** A glob as it was written and as it was parsed, so that the hook parses none. */
export interface Glob {
  text: string;
  parts: Part[];
}

export const either = (...options: Part[][]): Part => ({ kind: "either", options });

export const ANY_TEXT: Part = { kind: "star", slashes: true };
export const ANY_NAME: Part = { kind: "star", slashes: false };
export const ANY_CHARACTER: Part = { kind: "one", ranges: "", negated: true };
export const ANY_BUT_SLASH: Part = { kind: "one", ranges: "//", negated: true };
export const ANY_FOLDERS: Part = either([], [ANY_TEXT, "/"]);

/** One character of a class such as `[a-z_]` or `[!0-9]`. */
export function classOf(written: string): Extract<Part, { kind: "one" }> {
  const negated = written[1] === "!" || written[1] === "^";
  const members = written.slice(negated ? 2 : 1, -1);
  let ranges = "";
  for (let at = 0; at < members.length; at++) {
    const first = members.charAt(at);
    if (members[at + 1] === "-" && at + 2 < members.length) at += 2;
    ranges += first + members.charAt(at);
  }
  return { kind: "one", ranges, negated };
}

function inRanges(character: string, ranges: string): boolean {
  for (let at = 0; at < ranges.length; at += 2) {
    if (character >= ranges.charAt(at) && character <= ranges.charAt(at + 1)) return true;
  }
  return false;
}

/** Offsets into the text, in rising order. */
type Offsets = number[];

const sortedUnique = (offsets: Iterable<number>): Offsets => unique(offsets).sort((a, b) => a - b);

function afterStar(slashes: boolean, text: string, starts: Offsets): Offsets {
  const ends: Offsets = [];
  let last = -1;
  for (const start of starts) {
    if (start <= last) continue;
    const slash = slashes ? -1 : text.indexOf("/", start);
    last = slash < 0 ? text.length : slash;
    for (let at = start; at <= last; at++) ends.push(at);
  }
  return ends;
}

function afterRepeat(parts: Part[], text: string, starts: Offsets): Offsets {
  const ends = new Set<number>();
  for (let fresh = starts; fresh.length > 0; ) {
    fresh = afterAll(parts, text, fresh).filter((at) => !ends.has(at));
    for (const at of fresh) ends.add(at);
  }
  return sortedUnique(ends);
}

function afterNot(parts: Part[], text: string, starts: Offsets): Offsets {
  const ends = new Set<number>();
  for (const start of starts) {
    const barred = new Set(afterAll(parts, text, [start]));
    for (const at of afterStar(false, text, [start])) if (!barred.has(at)) ends.add(at);
  }
  return sortedUnique(ends);
}

/** Where a part can end, if it begins at any of `starts`. */
function after(part: Part, text: string, starts: Offsets): Offsets {
  if (typeof part === "string") return starts.filter((at) => text.startsWith(part, at)).map((at) => at + part.length);
  switch (part.kind) {
    case "star":
      return afterStar(part.slashes, text, starts);
    case "one":
      return starts
        .filter((at) => at < text.length && inRanges(text.charAt(at), part.ranges) !== part.negated)
        .map((at) => at + 1);
    case "either":
      return sortedUnique(part.options.flatMap((option) => afterAll(option, text, starts)));
    case "repeat":
      return afterRepeat(part.parts, text, starts);
    case "not":
      return afterNot(part.parts, text, starts);
  }
}

function afterAll(parts: Part[], text: string, starts: Offsets): Offsets {
  let offsets = starts;
  for (const part of parts) {
    offsets = after(part, text, offsets);
    if (offsets.length === 0) break;
  }
  return offsets;
}

/**
 * Whether the parts match the whole text. All the ways to match advance together, so each part costs one pass over
 * the text, where a regular expression would try every combination of its stars. `repeat` and `not` cost a pass for
 * each character.
 */
export function fitsGlob(parts: Part[], text: string): boolean {
  const last = parts.at(-1);
  if (typeof last === "string" && !text.endsWith(last)) return false;
  return afterAll(parts, text, [0]).at(-1) === text.length;
}

export const matchesAny = (globs: readonly Glob[], text: string): boolean =>
  globs.some(({ parts }) => fitsGlob(parts, text));
