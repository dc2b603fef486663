import { shown } from "../core/unknown.ts";
import type { Decision, Finding } from "../core/verdict.ts";
import { unique } from "../lib/list.ts";

const OPENINGS: Record<Finding["verdict"], string> = {
  deny: "❌ Blocked:",
  ask: "⚠️ Needs the user's approval:",
  warn: "⚠️ Warning:",
};
const MAX_SHOWN = 3;

/** What the agent, or the person who is asked, reads: the cause, the rule and the way forward. */
export function explain({ verdict, findings }: Pick<Decision, "verdict" | "findings">): string {
  const texts = findings
    .filter((finding) => finding.verdict === verdict)
    .map(({ verdict, reason, rule, instead, output = "" }) =>
      shown(`${OPENINGS[verdict]} ${reason} (${rule}).\n${instead}\n\n${output}`.trim()),
    );
  const distinct = unique(texts);
  const more = distinct.length > MAX_SHOWN ? [`… and ${distinct.length - MAX_SHOWN} more.`] : [];
  return [...distinct.slice(0, MAX_SHOWN), ...more].join("\n");
}
