import type { Call } from "../../core/call.ts";
import { isKnown } from "../../core/unknown.ts";
import type { Filter, Line } from "./filters.ts";

const CLASSES: Record<string, string> = {
  space: "\\s",
  blank: " \\t",
  alpha: "A-Za-z",
  alnum: "A-Za-z0-9",
  digit: "0-9",
  upper: "A-Z",
  lower: "a-z",
};

/** A POSIX pattern as JavaScript's, or undefined where the two may differ. In a basic one, `\(` groups and `(` is text. */
export function toRegExp(pattern: string, syntax: "basic" | "extended" | "fixed", flags: string): RegExp | undefined {
  if (!isKnown(pattern)) return undefined;
  const source =
    syntax === "fixed"
      ? pattern.replace(/[^\w\n]/g, "\\$&")
      : pattern
          .replace(/\[:(\w+):\]/g, (whole, name) => CLASSES[name] ?? whole)
          .replace(/\[\^?\]?[^\]]*\]|\\.|[(){}|+?]/g, (part) => {
            if (part === "\\<" || part === "\\>") return "\\b";
            if (syntax === "extended" || !/^\\?[(){}|+?]$/.test(part)) return part;
            return part.length === 1 ? `\\${part}` : part.slice(1);
          });
  if (/\[:|\[\^?\]|\\[KQpAzZh]/.test(source)) return undefined;
  try {
    return new RegExp(source.replaceAll("\n", "|"), flags);
  } catch {
    return undefined;
  }
}

export const patternsOf = (call: Call): string[] =>
  call.has("--regexp") ? call.values("--regexp") : call.operands.slice(0, 1);

function grepPattern(call: Call): RegExp | undefined {
  const isBasic = /^[gzu]?grep$/.test(call.program) && !call.has("-E", "--extended-regexp", "-P", "--perl-regexp");
  const isFixed = call.program === "fgrep" || call.has("-F", "--fixed-strings");
  const flags = call.has("-i", "--ignore-case", "-S", "--smart-case") || call.program === "ag" ? "gi" : "g";
  const { source } =
    toRegExp(patternsOf(call).join("\n"), isFixed ? "fixed" : isBasic ? "basic" : "extended", flags) ?? {};
  if (source === undefined) return undefined;
  if (call.has("-x", "--line-regexp")) return new RegExp(`^(?:${source})$`, flags);
  return new RegExp(call.has("-w", "--word-regexp") ? `(?<!\\w)(?:${source})(?!\\w)` : source, flags);
}

export const grep: Filter = (lines, call) => {
  const pattern = call.has("--file", "-z", "--null-data", "--passthru", "--replace", "-U", "--multiline")
    ? undefined
    : grepPattern(call);
  if (!pattern) return undefined;
  const inverts = call.has("-v", "--invert-match");
  const kept = lines.filter(({ text, isSample }) => isSample || text.search(pattern) >= 0 !== inverts);
  if (
    call.has("--after-context", "--before-context", "--context") ||
    call.args.some((word) => /^-[a-zA-Z]*\d/.test(word) && !word.startsWith("-m"))
  )
    return kept.length > 0 ? lines : [];
  const files = call.operands.length - (call.has("--regexp") ? 0 : 1);
  const prefix =
    (call.has("-H") || (files > 1 && !call.has("-h")) ? "file:" : "") + (call.has("-n", "--line-number") ? "1:" : "");
  if (!call.has("-o", "--only-matching")) return kept.map((line) => ({ ...line, text: prefix + line.text }));
  return kept.map((line) => {
    const parts = line.text.match(pattern)?.join("");
    // A pattern that finds nothing in a sample may still find a value in the real text, unless it ends at the `=`.
    const unknown = line.isSample && !/=\)?$/.test(pattern.source) ? line.text : "";
    return { ...line, text: prefix + (parts ?? unknown) };
  });
};

const SED_COMMAND =
  /\s*(?:\/((?:[^/\\]|\\.)*)\/(I?)\s*(!?)\s*)?(?:([dp])|s([^\w\s\\])((?:(?!\5)[^\\]|\\.)*)\5((?:(?!\5)[^\\]|\\.)*)\5([gpIi]*))\s*(?:;|$)/gmy;

/** One command of sed's, which gives the line's new text, or undefined to delete it. */
type SedStep = (text: string, line: Line, print: (text: string) => void) => string | undefined;

function sedStep(match: RegExpMatchArray, syntax: "basic" | "extended"): SedStep | undefined {
  const [, address = "", addressFlag = "", negated, letter, , from = "", to = "", flags = ""] = match;
  const where = toRegExp(address, syntax, addressFlag.toLowerCase());
  const pattern = toRegExp(from, syntax, flags.replace("p", "").toLowerCase());
  if (!where || !pattern || !isKnown(to) || (!letter && from === "")) return undefined;
  const replacement = to.replace(/\\(.)|[&$]/g, (whole, escaped) => {
    if (escaped === undefined) return whole === "&" ? "$&" : "$$";
    return /[1-9]/.test(escaped) ? `$${escaped}` : escaped === "0" ? "$&" : escaped;
  });
  return (text, { isSample }, print) => {
    // An address may or may not fit the real text, so a sample takes the way that shows more.
    const applies = isSample && address ? letter === "p" || flags.includes("p") : where.test(text) !== Boolean(negated);
    if (!applies) return text;
    if (letter === "d") return undefined;
    const result = letter ? text : text.replace(pattern, replacement);
    if (letter === "p" || (flags.includes("p") && (isSample || text.search(pattern) >= 0))) print(result);
    return result;
  };
}

/** Only `s`, `d` and `p`, each with at most a pattern for its address. */
export const sed: Filter = (lines, call) => {
  const script = (call.has("--expression") ? call.values("--expression").join("\n") : (call.operands[0] ?? "")).trim();
  const commands = [...script.matchAll(SED_COMMAND)];
  if (call.has("--file", "-z") || commands.map(([text]) => text).join("") !== script) return undefined;
  const steps = commands.flatMap(
    (match) => sedStep(match, call.has("-E", "-r", "--regexp-extended") ? "extended" : "basic") ?? [],
  );
  if (steps.length < commands.length) return undefined;
  return lines.flatMap((line) => {
    const printed: string[] = [];
    let text: string | undefined = line.text;
    for (const step of steps) if (text !== undefined) text = step(text, line, (each) => printed.push(each));
    if (text !== undefined && !call.has("-n", "--quiet", "--silent")) printed.push(text);
    return printed.map((each) => ({ ...line, text: each }));
  });
};
