import type { LearnResult, Proposal } from "../../learning/learn/result.ts";
import { RECENT_DAYS, type StopCounts } from "../../learning/learn/stops.ts";
import { counted, printable } from "../../lib/text.ts";
import { addEntries } from "../../policy/edit.ts";
import { colors } from "../output.ts";
import { skippedNotes } from "../reading.ts";

const keysOf = (proposals: Proposal[]): string[] => proposals.map(({ key }) => key);

/** The stops before and after `added`, where `accepted` are in the policy already. */
export const effectOf = (stops: StopCounts, added: Proposal[], accepted: Proposal[] = []) => ({
  before: stops.under(keysOf(accepted)),
  after: stops.under(keysOf([...accepted, ...added])),
});

export function effectLine(stops: StopCounts, added: Proposal[], accepted?: Proposal[]): string {
  const { before, after } = effectOf(stops, added, accepted);
  return `stops in ${stops.hasRecent ? `your last ${RECENT_DAYS} days` : "these sessions"}: ${before} before, ${after} after`;
}

function addedLines(proposal: Proposal): string[] {
  if (proposal.kind === "line") return [`- ${proposal.line}`];
  const text =
    proposal.kind === "rule"
      ? addEntries("", "rules", [proposal.rule])
      : addEntries("", "exceptions", [proposal.exception]);
  return text.trim().split("\n");
}

export function proposalLines(proposal: Proposal, { proposals, stops }: LearnResult, accepted: Proposal[]): string[] {
  return [
    colors.bold(printable(`${proposals.indexOf(proposal) + 1}/${proposals.length}  ${proposal.summary}`)),
    ...proposal.evidence.map((line) => `  ${printable(line)}`),
    ...addedLines(proposal).map((line) => colors.green(`  + ${printable(line)}`)),
    ...(proposal.kind === "line" ? [] : [`  With it, ${effectLine(stops, [proposal], accepted)}.`]),
  ];
}

export function openingLines(result: LearnResult): string[] {
  const { calls, sessions, skippedLines, unreadable, notes, proposals } = result;
  return [
    `Read ${counted(calls, "call")} in ${counted(sessions, "session")}.`,
    ...(skippedLines + unreadable.length > 0 ? skippedNotes(result) : []),
    ...notes.flatMap((note) => note.split("\n")).map(printable),
    ...(proposals.length === 0 ? ["There is nothing to learn from them."] : []),
  ];
}
