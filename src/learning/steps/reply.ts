import * as v from "valibot";
import type { ParsedReply } from "./step.ts";

/** A reply stands at the end of what an agent prints, however much came before. */
const MAX_CHARACTERS = 2_000_000;
const TOO_LONG = ` Only its last ${MAX_CHARACTERS} characters are read, so keep it short, with long text in files.`;
/** Bounds the search through deep nests that only look like JSON. */
const MAX_WORK = 40_000_000;

/** The last JSON object in a text, whatever prose, code fences or log lines surround it. */
export function lastJsonObject(whole: string): Record<string, unknown> | undefined {
  const text = whole.slice(-MAX_CHARACTERS);
  const opening = /\{\s*["}]/g;
  let found: Record<string, unknown> | undefined;
  const unclosed = new Set<number>();
  let work = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    if (unclosed.has(match.index)) continue;
    const end = endOfObject(text, match.index, unclosed);
    work += end - match.index;
    if (work > MAX_WORK) return undefined;
    try {
      found = JSON.parse(text.slice(match.index, end));
      opening.lastIndex = end;
    } catch {
      // It only looked like JSON.
    }
  }
  return found;
}

/** Where the braces that open at `start` balance, or else can no longer be JSON. Those still open go in `unclosed`. */
function endOfObject(text: string, start: number, unclosed: Set<number>): number {
  const open: number[] = [];
  let quoted = false;
  let index = start;
  for (; index < text.length && !(quoted && text[index] === "\n"); index++) {
    const character = text[index];
    if (quoted && character === "\\") index++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && character === "{") open.push(index);
    else if (!quoted && character === "}") open.pop();
    if (open.length === 0) return index + 1;
  }
  for (const each of open) unclosed.add(each);
  return index;
}

/** Reads the last JSON object of a text against a schema. */
export function readReply<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
): ParsedReply<v.InferOutput<Schema>> {
  const object = lastJsonObject(text);
  const clipped = text.length > MAX_CHARACTERS ? TOO_LONG : "";
  if (!object) return { problem: `The reply holds no valid JSON object.${clipped}` };
  const parsed = v.safeParse(schema, object);
  if (parsed.success) return { reply: parsed.output };
  const faults = parsed.issues.slice(0, 5).map((issue) => {
    const field = v.getDotPath(issue) ?? "the reply";
    return issue.input === undefined ? `"${field}" is missing` : `"${field}": ${issue.message.slice(0, 200)}`;
  });
  return {
    problem: `The reply's last JSON object does not have the form that was asked for: ${faults.join("; ")}.${clipped}`,
  };
}
