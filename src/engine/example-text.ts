import { toolName } from "../core/action.ts";
import type { Example } from "../core/rule.ts";

/** An example on one line, for people. */
export function exampleText(example: Example): string {
  if (typeof example === "string") return example.trim().replaceAll("\n", "⏎");
  if ("command" in example) return `${exampleText(example.command)}${example.branch ? `  # on ${example.branch}` : ""}`;
  if ("tool" in example)
    return `(tool ${toolName({ ...example, name: example.tool })} ${JSON.stringify(example.input ?? {})})`;
  if ("read" in example) return `(read ${example.read})`;
  const texts = [example.before, example.after].flatMap((text) => (text ? [JSON.stringify(text)] : []));
  return `(write ${example.write}${texts.length > 0 ? `: ${texts.join(" → ")}` : ""})`;
}
