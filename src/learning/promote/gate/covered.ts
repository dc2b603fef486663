import type { Project } from "../../../core/project.ts";
import type { Example } from "../../../core/rule.ts";
import { type Finding, strictness } from "../../../core/verdict.ts";
import type { Workspace } from "../../../core/workspace.ts";
import { judgeExample } from "../../../engine/examples.ts";
import { unique } from "../../../lib/list.ts";
import { GitError } from "../../../workspace/git/run.ts";

/** Git's answers where nothing is tracked and nothing has changed. */
const emptyRepository: Workspace["git"] = (_at, args) => {
  if (args.includes("--error-unmatch")) throw new GitError("No such file is tracked.", true);
  return [];
};

/**
 * The finding by which Guard stops an example wherever and whenever it is tried, with at least this verdict.
 * What it stops only because of today's branch or uncommitted files is not covered.
 */
export function stoppedBy(example: Example, minVerdict: Finding["verdict"], project: Project): Finding | undefined {
  const anyDay = { ...project.workspace, branch: "any-branch", git: emptyRepository };
  const ids = new Set(project.rules.all.map(({ id }) => id));
  return judgeExample(example, { ...project, workspace: anyDay }).findings.find(
    ({ rule, verdict }) => ids.has(rule) && strictness(verdict) >= strictness(minVerdict),
  );
}

/** The rules that stop all of these examples between them, or undefined if any example gets through. */
export function coveredBy(examples: Example[], minVerdict: Finding["verdict"], context: Project): string[] | undefined {
  const rules = examples.flatMap((example) => stoppedBy(example, minVerdict, context)?.rule ?? []);
  return rules.length > 0 && rules.length === examples.length ? unique(rules) : undefined;
}
