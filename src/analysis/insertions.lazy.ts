import type { Call } from "../core/call.ts";
import { byName } from "../lib/table.ts";
import { resolvePath } from "../workspace/paths.ts";
import { inputCode, optionCode, splitLiterals } from "./bash/nested/one-liners.ts";

/** The text that a call puts into files, where their whole new text is not known. What it searches for is left out. */
export interface Insertion {
  text: string;
  files: string[];
}

/** `s/old/new/`, with any of the usual delimiters. */
const SUBSTITUTION = /(?<![a-z])s([/|#,@!~:])(?:\\.|(?!\1)[^\\])*\1((?:\\.|(?!\1)[^\\])*)\1/g;
/** sed's `a`, `i` and `c`, at the start or after an address. */
const NEW_LINE = /^(?:\d+|\$|\/(?:\\.|[^\\/])*\/)? *[aic][\\ ](.*)/gs;
const ASSIGNED = /(?<![=!])= *("[^"]*")/g;
const EDITORS = byName({ "sed gsed": [SUBSTITUTION, NEW_LINE], perl: [SUBSTITUTION], "jq yq": [ASSIGNED] });

/** In a script's skeleton: a string that is written, or that takes another's place. */
const WRITTEN =
  /\b(?:write(?:_text)?\(|(?:replace(?:All)?|sub|(?:write|append)File(?:Sync)?)\([^(),]*,)\s*[rf]?#(\d+)#/g;
const OPENED = /\b(?:open|Path|(?:write|append)File(?:Sync)?)\(\s*(?:#(\d+)#|(\w+))/g;

const lastGroups = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map((match) => match.at(-1) ?? "");

/** Which string goes into which file is not followed, so a script counts only if it opens one file. */
function byScript(call: Call): Insertion {
  const { skeleton, literals } = splitLiterals(optionCode(call) || inputCode(call));
  const assignedTo = (name: string | undefined) => new RegExp(`\\b${name} *= *#(\\d+)#`).exec(skeleton)?.[1];
  const opened = new Set(
    [...skeleton.matchAll(OPENED)].flatMap(([, index, name]) => literals[Number(index ?? assignedTo(name))] ?? []),
  );
  const isEdit = opened.size === 1 && /(?<!std(?:out|err)\.)\b(?:write|appendFile)/.test(skeleton);
  return {
    text: lastGroups(skeleton, WRITTEN)
      .map((index) => literals[Number(index)])
      .join("\n"),
    files: isEdit ? [...opened].map((file) => resolvePath(call.cwd, file)) : [],
  };
}

/** What a stream editor, or a script typed on the line, inserts. */
export function insertionBy(call: Call): Insertion {
  const patterns = EDITORS.get(call.program);
  if (!patterns) return byScript(call);
  const writes = call.files.filter(({ access, edit }) => access === "write" && !edit);
  return {
    text: patterns.flatMap((pattern) => call.args.flatMap((word) => lastGroups(word, pattern))).join("\n"),
    files: writes.flatMap((use) => use.matches ?? [use]).map(({ path }) => path),
  };
}
