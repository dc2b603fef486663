import type { Action } from "../core/action.ts";
import type { Moment } from "../core/gate.ts";
import type { UserRule } from "../core/policy.ts";
import type { Project } from "../core/project.ts";
import type { Context, Example, Examples, Step } from "../core/rule.ts";
import type { Decision, Verdict } from "../core/verdict.ts";
import type { Workspace } from "../core/workspace.ts";
import { resolveUserPath } from "../workspace/paths.ts";
import { decide, decideMoment } from "./decide.ts";
import { exampleText } from "./example-text.ts";
import { ImaginedHistory } from "./imagined-history.ts";
import { withOnlyRules } from "./rule-set.ts";

export interface ExampleResult {
  rule: string;
  expected: "stops" | "passes";
  /** The example, on one line. */
  shown: string;
  verdict: Verdict;
  ok: boolean;
  /** The rule's linter would see this example, and was not run. */
  needsRun?: boolean;
}

function actionOf(example: Step, { root, home }: Workspace): Action {
  const absolute = (file: string) => resolveUserPath(file, root, home);
  if (typeof example === "string") return { kind: "run", shell: "bash", command: example, cwd: root };
  if ("command" in example) return { kind: "run", shell: "bash", command: example.command, cwd: root };
  if ("tool" in example)
    return { kind: "tool", server: example.server, name: example.tool, input: example.input ?? {} };
  if ("read" in example) return { kind: "read", path: absolute(example.read) };
  const { before = "", after = "" } = example;
  return { kind: "change", path: absolute(example.write), edit: { kind: "done", before, after } };
}

/** The last step is judged, after the others. For a `stop` or `start` rule, that moment comes after all the steps. */
export function judgeExample(example: Example, project: Project, moment?: Moment["kind"]): Decision {
  const steps = [example].flat();
  const given = steps.flatMap((step) => (typeof step === "string" ? [] : step));
  const workspace: Workspace = {
    ...project.workspace,
    branch: given.findLast(({ branch }) => branch)?.branch ?? project.workspace.branch,
    worktree: given.findLast(({ worktree }) => worktree)?.worktree ?? "main",
  };
  const actions = steps.map((step) => actionOf(step, workspace));
  const last = moment ? undefined : actions.pop();
  const history = new ImaginedHistory({ ...project, workspace });
  for (const action of actions) history.add(action);
  const imagined = { ...project, workspace, history };
  if (last) return decide(last, imagined);
  return decideMoment(
    moment === "start" ? { kind: moment } : { kind: "stop", root: workspace.root, changed: history.written },
    imagined,
  );
}

/** A rule's examples in the two groups that a policy file has. */
export const stopsAndPasses = ({ passes = [], ...stopped }: Examples): { stops: Example[]; passes: Example[] } => ({
  stops: Object.values(stopped).flat(),
  passes,
});

/** Judges each of a rule's examples by that rule alone, with no exception. Nothing is run or written. */
function runExamples(rule: UserRule, context: Context): ExampleResult[] {
  const alone = withOnlyRules(context, [rule]);
  const moment = rule.stop ? "stop" : rule.start ? "start" : undefined;
  return (["stops", "passes"] as const).flatMap((expected) =>
    rule.examples[expected].map((example) => {
      const { findings, pending } = judgeExample(example, alone, moment);
      const finding = [...findings, ...pending].find((each) => each.rule === rule.id);
      const verdict = finding?.verdict ?? "pass";
      // Only the linter could tell whether a text is clean.
      const needsRun = finding?.gate?.kind === "lint" && [example].flat().some(hasText);
      return {
        rule: rule.id,
        expected,
        shown: exampleText(example),
        verdict,
        ok: needsRun || (verdict === "pass") === (expected === "passes"),
        ...(needsRun && { needsRun }),
      };
    }),
  );
}

const hasText = (step: Step): boolean => typeof step === "object" && "after" in step;

export const testUserRules = (rules: UserRule[], context: Context): ExampleResult[] =>
  rules.flatMap((rule) => runExamples(rule, context));

/** What is wrong with an example that fails. */
export const failureText = ({ expected, shown }: ExampleResult): string =>
  `${expected === "stops" ? "should stop, but passes" : "should pass, but is stopped"}: ${shown}`;
