import path from "node:path";
import type { Action } from "../core/action.ts";
import type { UserRule } from "../core/policy.ts";
import type { Context, Example, Rule } from "../core/rule.ts";
import type { Decision, Verdict } from "../core/verdict.ts";
import type { Workspace } from "../core/workspace.ts";
import { exampleText } from "../rules/example-text.ts";
import { narrowed } from "./active-rules.ts";
import { decide } from "./decide.ts";

export interface ExampleResult {
  rule: string;
  expected: "stops" | "passes";
  /** The example, on one line. */
  shown: string;
  verdict: Verdict;
  ok: boolean;
}

function actionOf(example: Example, { root, home }: Workspace): Action {
  const absolute = (file: string) =>
    file.startsWith("~/") ? path.join(home, file.slice(2)) : path.resolve(root, file);
  if (typeof example === "string") return { kind: "run", shell: "bash", command: example, cwd: root };
  if ("command" in example) return { kind: "run", shell: "bash", command: example.command, cwd: root };
  if ("read" in example) return { kind: "read", path: absolute(example.read) };
  const { before = "", after = "" } = example;
  return { kind: "change", path: absolute(example.write), edit: { kind: "done", before, after } };
}

export function judgeExample(example: Example, { policy, workspace }: Context): Decision {
  const branch = typeof example === "object" && "branch" in example ? example.branch : undefined;
  return decide(actionOf(example, workspace), policy, branch ? { ...workspace, branch } : workspace);
}

/** The context in which one rule judges alone, with no exception. It may be a draft that the policy does not hold. */
export function aloneIn(rule: Rule | UserRule, { policy, workspace }: Context): Context {
  const rules = "message" in rule ? [rule] : policy.rules.filter(({ id }) => id === rule.id);
  return { workspace, policy: { ...narrowed(policy, [rule.id]), rules, exceptions: [], verdicts: {} } };
}

/** Judges each of a rule's examples by that rule alone. Nothing is run or written. */
export function runExamples(rule: Rule | UserRule, context: Context): ExampleResult[] {
  const alone = aloneIn(rule, context);
  return (["stops", "passes"] as const).flatMap((expected) =>
    rule.examples[expected].map((example) => {
      const { findings, saves } = judgeExample(example, alone);
      const verdict = [...findings, ...saves].find((finding) => finding.rule === rule.id)?.verdict ?? "pass";
      return {
        rule: rule.id,
        expected,
        shown: exampleText(example),
        verdict,
        ok: (verdict === "pass") === (expected === "passes"),
      };
    }),
  );
}

/** The results for every rule of the policy's own. */
export const testPolicy = (context: Context): ExampleResult[] =>
  context.policy.rules.flatMap((rule) => runExamples(rule, context));
