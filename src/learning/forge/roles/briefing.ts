import path from "node:path";
import { unique } from "../../../lib/list.ts";
import { readEnd } from "../../../lib/read.ts";
import { clip, firstFew, oneLine } from "../../../lib/text.ts";
import { bullets } from "../format.ts";
import { ruleEvidence } from "../loop/evidence.ts";
import { blockedRun, type History } from "../loop/history.ts";
import { distinctBlockers, type Run } from "../loop/run.ts";
import { type Forge, runFolder } from "../state/paths.ts";
import type { Blocker, LearnedRule } from "../state/schema.ts";

export const NONE = "None.";

/** What `revise` is told of the rounds so far. The sealed cases have not run yet, so it holds nothing of them. */
export function briefing(forge: Forge, history: History, offered: Blocker[]): Record<string, string> {
  const { rules, runs } = history.working;
  const evidence = ruleEvidence(history);
  const describeRule = ({ id, text, blocker }: LearnedRule): string => {
    const { helped = 0, ignored = 0 } = evidence.find((rule) => rule.id === id) ?? {};
    return `${id}: ${text}\n  (for ${blocker ?? "no blocker"}; helped in ${helped} runs, ignored in ${ignored})`;
  };
  const describeBlocker = ({ id }: Blocker): string => {
    const met = runs.flatMap((run) => run.blockers.filter((blocker) => blocker.id === id));
    const details = unique(met.map(({ detail }) => detail).reverse()).slice(0, 3);
    return [`${id}, in ${met.length} of ${runs.length} runs`, ...details.filter(Boolean)].join("\n  - ");
  };
  return {
    rules: bullets(rules.map(describeRule)) || NONE,
    blockers: bullets(offered.map(describeBlocker)),
    sample: describeRun(forge, blockedRun(history)),
    setbacks: bullets(describeSetbacks(history)) || NONE,
  };
}

function describeRun(forge: Forge, run: Run | undefined): string {
  if (!run) return NONE;
  const files = run.record.files.slice(0, 3).flatMap((name) => {
    const text = readEnd(path.join(runFolder(forge, run.id), "files", name), "first", 12_000).toString();
    return !text || text.includes("\0")
      ? []
      : `<file name=${JSON.stringify(name)}>\n${clip(text.trimEnd(), 2500)}\n</file>`;
  });
  return [`<account>\n${clip(run.record.result, 1500)}\n</account>`, ...files].join("\n\n");
}

function describeSetbacks(history: History): string[] {
  const known = distinctBlockers(history.rounds.flatMap((round) => round.runs));
  const details = new Map(known.map(({ id, detail }) => [id, detail]));
  return history.rounds.flatMap(({ round, verdict, changes, lost, revision }) => {
    const edits = changes.map(({ id, after }) => (after ? `${id} "${after.text}"` : `retire ${id}`)).join("; ");
    const broke = lost.map((id) => `${id} (${clip(details.get(id) ?? "", 300)})`);
    const refused = (revision?.refused ?? []).map(({ edit, why }) => {
      return `Round ${round}, refused because ${why}: ${oneLine(edit.op === "retire" ? edit.rule : edit.text)}`;
    });
    if (verdict === "rejected")
      return [`Round ${round}, rolled back as it broke ${firstFew(broke, 12)}: ${edits}`, ...refused];
    return verdict === "trial" ? [`Round ${round}, no clear gain, still on trial: ${edits}`, ...refused] : refused;
  });
}
