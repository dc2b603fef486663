import { clip } from "../../lib/text.ts";

const MAX_TYPED = 1000;
const MAX_TYPED_LINES = 8;
const MAX_OPENING = 300;
const CUT = "[pasted text left out]";

/** Code fences and quoted lines. */
const QUOTED = /^ *(`{3,}|~{3,})[\s\S]*?(?:^ *\1|$(?![\s\S]))|^(?: *>.*\n?)+/gm;
/** A heading, a rule or a tag, with which a document starts. */
const DOCUMENT_START = /^(?:#{1,6} |---+ *$|""" *$|<[\w-]+[ >])/m;

/**
 * A message without what was pasted into it. Few clients mark a paste, so a message that is too long to have been
 * typed is cut down to its opening, where people say what they want.
 */
export function ownWords(message: string): string {
  const unquoted = message.replace(QUOTED, `${CUT}\n`).trim();
  const start = unquoted.search(DOCUMENT_START);
  const text = (start < 0 ? unquoted : unquoted.slice(0, start)).trim();
  const lines = text.split("\n").filter((line) => line.trim());
  const isLong = text.length > MAX_TYPED || lines.length > MAX_TYPED_LINES;
  const kept = isLong ? clip(lines[0] ?? "", MAX_OPENING) : text;
  if (kept.replaceAll(CUT, "").trim() === "") return "";
  return kept === unquoted ? kept : `${kept} ${CUT}`;
}
