import { isObject } from "../../lib/table.ts";
import type { Objection } from "./dialect.ts";

/** A tool's output as one text, for a client that takes only text in its place. */
export function outputText(output: unknown): string {
  if (typeof output === "string") return output;
  if (Array.isArray(output)) return output.map(outputText).join("\n");
  // The parts of an MCP result.
  if (isObject(output) && (typeof output.text === "string" || Array.isArray(output.content)))
    return outputText(output.text ?? output.content);
  return JSON.stringify(output);
}

export const withObjection = (text: string, objection: Objection | undefined): string =>
  objection ? `${text}\n\n${objection.text}` : text;

/** The number in a pattern's first group. */
export function numberIn(pattern: RegExp, text: string | undefined): number | undefined {
  const digits = pattern.exec(text ?? "")?.[1];
  return digits === undefined ? undefined : Number(digits);
}
