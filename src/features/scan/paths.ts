import type { Edit } from "../../core/action.ts";
import type { UserRule } from "../../core/policy.ts";
import type { Project } from "../../core/project.ts";
import type { Finding } from "../../core/verdict.ts";
import { decide } from "../../engine/decide.ts";
import { ruleSet } from "../../engine/rule-set.ts";
import { userRules } from "../../policy/user-rules/index.ts";
import type { Touched } from "./diff.ts";

const EDITS: Record<Touched["change"], Edit> = {
  added: { kind: "done", before: "", after: "" },
  modified: { kind: "done", before: "\n", after: "" },
  deleted: { kind: "delete" },
};

/** A diff does not show which program made a change, nor what was run before it. */
const showsInDiff = ({ path, unless }: UserRule): boolean =>
  path !== undefined && !(path.via ?? unless?.via ?? unless?.passed ?? unless?.run);

/** What the path rules say of the files in a diff. `touched` is called only if there is such a rule. */
export function pathFindings(touched: () => Touched[], project: Project): Finding[] {
  const { policy } = project;
  const own = policy.rules.filter(showsInDiff);
  if (own.length === 0) return [];
  const files = touched();
  const history = { resultOf: () => undefined, written: files.map(({ path }) => path) };
  const judge = (rules: UserRule[], chosen: Touched[]): Finding[] => {
    const scanning = { ...project, history, rules: ruleSet(userRules(rules), policy) };
    return chosen.flatMap(
      ({ path, change }) => decide({ kind: "change", path, edit: EDITS[change] }, scanning).findings,
    );
  };
  // A file that may not be staged may not be in a diff, other than to leave the repository.
  const staging = own.flatMap((rule) =>
    rule.path?.access === "stage" ? { ...rule, path: { ...rule.path, access: "write" as const } } : [],
  );
  return [
    ...judge(own, files),
    ...judge(
      staging,
      files.filter(({ change }) => change !== "deleted"),
    ),
  ];
}
