import { toolName } from "../core/action.ts";
import type { Example, Step } from "../core/rule.ts";

/** An example on one line, for people. */
export function exampleText(example: Example): string {
  if (Array.isArray(example)) return example.map(exampleText).join(", then ");
  if (typeof example === "string") return example.trim().replaceAll("\n", "⏎");
  const { branch, worktree } = example;
  const where = [branch && `on ${branch}`, worktree && `in the ${worktree} worktree`].filter(Boolean).join(", ");
  return callText(example) + (where && `  # ${where}`);
}

function callText(example: Exclude<Step, string>): string {
  if ("command" in example) return exampleText(example.command);
  if ("tool" in example)
    return `(tool ${toolName({ ...example, name: example.tool })} ${JSON.stringify(example.input ?? {})})`;
  if ("read" in example) return `(read ${example.read})`;
  const texts = [example.before, example.after].flatMap((text) => (text ? [JSON.stringify(text)] : []));
  return `(write ${example.write}${texts.length > 0 ? `: ${texts.join(" → ")}` : ""})`;
}
