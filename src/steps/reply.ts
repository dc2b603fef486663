import * as v from "valibot";
import type { Reading } from "./step.ts";

/** A reply stands at the end of what an agent prints, however much came before. */
const MOST_CHARACTERS = 2_000_000;
/** Bounds the search through text that is full of unclosed braces. */
const MOST_WORK = 40_000_000;

/** The last JSON object in a text, whatever prose, code fences or log lines surround it. */
export function lastJsonObject(whole: string): Record<string, unknown> | undefined {
  const text = whole.slice(-MOST_CHARACTERS);
  const opening = /\{\s*["}]/g;
  let found: Record<string, unknown> | undefined;
  let work = 0;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOfObject(text, match.index);
    work += end - match.index;
    if (work > MOST_WORK) return undefined;
    try {
      found = JSON.parse(text.slice(match.index, end));
      opening.lastIndex = end;
    } catch {
      // It only looked like JSON.
    }
  }
  return found;
}

/** Where the braces that open at `start` balance, or where they can no longer be JSON. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (quoted && character === "\n") return index;
    if (quoted && character === "\\") index++;
    else if (character === '"') quoted = !quoted;
    else if (!quoted && character === "{") depth++;
    else if (!quoted && character === "}" && --depth === 0) return index + 1;
  }
  return text.length;
}

/** Reads the last JSON object of a text against a schema. */
export function readReply<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
): Reading<v.InferOutput<Schema>> {
  const object = lastJsonObject(text);
  if (!object) return { problem: "The reply holds no valid JSON object." };
  const parsed = v.safeParse(schema, object);
  if (parsed.success) return { reply: parsed.output };
  const faults = parsed.issues.slice(0, 5).map((issue) => {
    const field = v.getDotPath(issue) ?? "the reply";
    return issue.input === undefined ? `"${field}" is missing` : `"${field}": ${issue.message.slice(0, 200)}`;
  });
  return { problem: `The reply's last JSON object does not have the form that was asked for: ${faults.join("; ")}.` };
}
