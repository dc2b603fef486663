import type { Action } from "../core/action.ts";
import type { UserRule } from "../core/policy.ts";
import type { Project } from "../core/project.ts";
import type { Context, Example, Examples, Rule } from "../core/rule.ts";
import type { Decision, Verdict } from "../core/verdict.ts";
import type { Workspace } from "../core/workspace.ts";
import { userRules } from "../policy/user-rules/index.ts";
import { resolveUserPath } from "../workspace/paths.ts";
import { decide } from "./decide.ts";
import { exampleText } from "./example-text.ts";
import { ruleSet } from "./rule-set.ts";

export interface ExampleResult {
  rule: string;
  expected: "stops" | "passes";
  /** The example, on one line. */
  shown: string;
  verdict: Verdict;
  ok: boolean;
}

function actionOf(example: Example, { root, home }: Workspace): Action {
  const absolute = (file: string) => resolveUserPath(file, root, home);
  if (typeof example === "string") return { kind: "run", shell: "bash", command: example, cwd: root };
  if ("command" in example) return { kind: "run", shell: "bash", command: example.command, cwd: root };
  if ("tool" in example)
    return { kind: "tool", server: example.server, name: example.tool, input: example.input ?? {} };
  if ("read" in example) return { kind: "read", path: absolute(example.read) };
  const { before = "", after = "" } = example;
  return { kind: "change", path: absolute(example.write), edit: { kind: "done", before, after } };
}

export function judgeExample(example: Example, project: Project): Decision {
  const { workspace } = project;
  const branch = typeof example === "object" && "branch" in example ? example.branch : undefined;
  return decide(actionOf(example, workspace), branch ? { ...project, workspace: { ...workspace, branch } } : project);
}

/** A rule's examples in the two groups that a policy file has. */
export const stopsAndPasses = ({ passes = [], ...stopped }: Examples): { stops: Example[]; passes: Example[] } => ({
  stops: Object.values(stopped).flat(),
  passes,
});

/** Judges each of a rule's examples by that rule alone, with no exception. Nothing is run or written. */
function runExamples(rule: Rule, context: Context): ExampleResult[] {
  const alone = { ...context, rules: ruleSet([rule]) };
  const examples = stopsAndPasses(rule.examples);
  return (["stops", "passes"] as const).flatMap((expected) =>
    examples[expected].map((example) => {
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

export const testUserRules = (rules: UserRule[], context: Context): ExampleResult[] =>
  userRules(rules).flatMap((rule) => runExamples(rule, context));

/** The results for every rule of the policy's own. */
export const testPolicy = (context: Context): ExampleResult[] => testUserRules(context.policy.rules, context);
