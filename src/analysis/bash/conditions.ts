import type { Case, CompoundList, SyntaxNode } from "unbash";
import type { Frame } from "./frame.ts";
import type { Expander } from "./words.ts";

// A script often picks its job by its first argument, and only that job must be judged. Other conditions are not
// worked out, since reading an arm that will not run is the safer mistake.

const PLAIN = /^[\w.:/@=-]*$/;
const ARGUMENT_TEST = /^(?:test|\[\[?) +"?\$\{?1(?::?-[\w-]*)?\}?"? +(?:==?|!=) +(["']?)[\w.:/-]+\1(?: +\]\]?)?$/;

/** The arms of a `case` that may run. An arm with no body stands for none of them. */
export function caseArms({ word, items }: Case, words: Expander, frame: Frame): { body?: CompoundList }[] {
  const value = words.text(word);
  const arms = items.map(({ pattern, body }) => ({ body, patterns: pattern.map((each) => words.text(each)) }));
  const isPlain =
    [value, ...arms.flatMap(({ patterns }) => patterns.filter((each) => each !== "*"))].every((each) =>
      PLAIN.test(each),
    ) && items.every(({ terminator = ";;" }) => terminator === ";;");
  if (frame.repeats || !word.text.includes("$") || !isPlain) return [...arms, {}];
  return [arms.find(({ patterns }) => patterns.includes(value) || patterns.includes("*")) ?? {}];
}

/** The result of a test such as `[ "$1" = deploy ]`, where that is known. */
export function comparisonOf(test: SyntaxNode | undefined, words: Expander, frame: Frame): boolean | undefined {
  if (!test || frame.repeats || !ARGUMENT_TEST.test(frame.source.slice(test.pos, test.end))) return undefined;
  const binary = test.type === "TestCommand" && test.expression.type === "TestBinary" ? test.expression : undefined;
  const [left, operator, right] = binary
    ? [words.text(binary.left), binary.operator, words.text(binary.right)]
    : (frame.line.calls.at(-1)?.args ?? []);
  if (left === undefined || !PLAIN.test(left) || !operator?.endsWith("=")) return undefined;
  return (left === right) === (operator !== "!=");
}
