import { type Decision, type Finding, strictness } from "../core/verdict.ts";

/** A decision in which the strictest finding wins. */
export function decisionOf(findings: Finding[], rest: Partial<Omit<Decision, "verdict" | "findings">> = {}): Decision {
  const sorted = findings.toSorted((a, b) => strictness(b.verdict) - strictness(a.verdict));
  return {
    saves: [],
    pending: [],
    recheck: [],
    calls: [],
    files: [],
    readOnly: false,
    ...rest,
    verdict: sorted[0]?.verdict ?? "pass",
    findings: sorted,
  };
}

/** One decision for a tool call that holds several actions. */
export const combine = (decisions: Decision[]): Decision =>
  decisionOf(
    decisions.flatMap((each) => each.findings),
    {
      saves: decisions.flatMap((each) => each.saves),
      pending: decisions.flatMap((each) => each.pending),
      recheck: decisions.flatMap((each) => each.recheck),
      calls: decisions.flatMap((each) => each.calls),
      files: decisions.flatMap((each) => each.files),
      tool: decisions.find((each) => each.tool)?.tool,
      readOnly: decisions.every((each) => each.readOnly),
    },
  );
