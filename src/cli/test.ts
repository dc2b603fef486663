import type { Command } from "commander";
import { type ExampleResult, failureText, testUserRules } from "../engine/examples.ts";
import { unwatchedNote } from "../features/gates/unwatched.ts";
import { openProject } from "../features/project.ts";
import { counted } from "../lib/text.ts";
import { examples, type JsonOption, MARKS, report } from "./output.ts";

function ruleLines(id: string, results: ExampleResult[]): string[] {
  if (results.length === 0) return [`${MARKS.note} ${id}: no examples`];
  const failures = results.filter(({ ok }) => !ok);
  const notRun = results.filter(({ needsRun }) => needsRun).length;
  const note = notRun > 0 ? `, ${notRun} not tried, since \`test\` runs no linter` : "";
  if (failures.length === 0) return [`${MARKS.good} ${id}: ${counted(results.length, "example")}${note}`];
  return [`${MARKS.bad} ${id}`, ...failures.map((failure) => `    ${failureText(failure)}`)];
}

function test(policyFile: string | undefined, options: JsonOption): void {
  const project = openProject(process.cwd(), { policyFile });
  const { rules } = project.policy;
  const results = testUserRules(rules, project);
  const failed = results.filter(({ ok }) => !ok).length;
  if (failed > 0) process.exitCode = 1;
  report(options, { passed: results.length - failed, failed, results }, () => {
    if (rules.length === 0)
      return "The policy has no rules of its own to test. Add one under `rules:` in .rulesmith/policy.yaml.";
    const lines = rules.flatMap((rule) => {
      const own = results.filter((result) => result.rule === rule.id);
      const note = unwatchedNote(rule, project.workspace);
      return [...ruleLines(rule.id, own), ...(note ? [`${MARKS.note} ${rule.id}: ${note}`] : [])];
    });
    return [...lines, "", `${results.length - failed} passed, ${failed} failed.`].join("\n");
  });
}

export function addTestCommand(program: Command): void {
  program
    .command("test")
    .summary("Test the policy's rules on their examples")
    .description("Check the policy, and judge each rule's examples without running them")
    .argument("[draft]", "a file to test in place of the project's policy")
    .option("--json", "print JSON")
    .addHelpText("after", examples("rulesmith test", "rulesmith test /tmp/draft.yaml"))
    .action(test);
}
