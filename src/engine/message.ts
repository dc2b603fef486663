import { shown } from "../core/unknown.ts";
import type { Decision, Finding } from "../core/verdict.ts";
import { unique } from "../lib/list.ts";

const OPENINGS: Record<Finding["verdict"], string> = {
  deny: "❌ Blocked:",
  ask: "⚠️ Needs the user's approval:",
  warn: "⚠️ Warning:",
};
const MAX_SHOWN = 3;

const textOf = ({ verdict, reason, rule, instead, output = "" }: Finding): string =>
  shown(`${OPENINGS[verdict]} ${reason} (${rule}).\n${instead}\n\n${output}`.trim());

/** What the agent, or the person who is asked, reads: the cause, the rule and the way forward. */
export function explain({ verdict, findings }: Pick<Decision, "verdict" | "findings">): string {
  const all = findings.filter((finding) => finding.verdict === verdict);
  const distinct = unique(all.map(textOf));
  // A reminder may get no second chance, so each rule that warns is heard.
  const warnings = verdict === "warn" ? all.filter((each) => all.find(({ rule }) => rule === each.rule) === each) : [];
  const texts = unique([...distinct.slice(0, MAX_SHOWN), ...warnings.map(textOf)]);
  const left = distinct.length - texts.length;
  return [...texts, ...(left > 0 ? [`… and ${left} more.`] : [])].join("\n");
}
