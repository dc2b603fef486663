import { unique } from "../../../lib/list.ts";
import { clip, firstFew, oneLine } from "../../../lib/text.ts";
import { bullets } from "../format.ts";
import { isFile, SKILL } from "../loop/bundle.ts";
import { openAssumptions, ruleEvidence } from "../loop/evidence.ts";
import { blockedRun, FEEDBACK, type History } from "../loop/history.ts";
import type { Job } from "../loop/position.ts";
import { distinctBlockers, type Run } from "../loop/run.ts";
import type { Forge } from "../state/paths.ts";
import type { Blocker, Case, LearnedRule } from "../state/schema.ts";
import { NO_CASE } from "../workdir/furnish.ts";
import { outputTexts } from "../workdir/outputs.ts";

const MAX_DETAILS = 8;

export const NONE = "None.";

/** What `revise` is told of the rounds so far. The sealed cases have not run yet, so it holds nothing of them. */
export function briefing(
  forge: Forge,
  history: History,
  { offered = [], shown = [] }: Job,
  cases: Case[],
): Record<string, string> {
  const { rules, runs } = history.working;
  const evidence = ruleEvidence(history);
  const describeRule = ({ id, text, blocker }: LearnedRule): string => {
    const { helped = 0, ignored = 0 } = evidence.find((rule) => rule.id === id) ?? {};
    return `${id}: ${isFile({ id }) ? `the file ${SKILL}/${id}` : text}\n(for ${blocker ?? "no blocker"}; helped in ${helped} runs, ignored in ${ignored})`;
  };
  const describeBlocker = ({ id, detail }: Blocker): string => {
    if (id === FEEDBACK) return `${id}, from the person who owns the task\n- ${oneLine(detail)}`;
    const met = runs.flatMap(({ input, blockers }) =>
      blockers.filter((blocker) => blocker.id === id).map((each) => [input, each.detail].filter(Boolean).join(": ")),
    );
    const details = unique(met.toReversed()).filter(Boolean).slice(0, MAX_DETAILS);
    return [`${id}, in ${met.length} of ${runs.length} runs`, ...details].join("\n- ");
  };
  const describeCase = (name: string): string => {
    const run = shown.find(({ input = NO_CASE }) => input === name);
    const failed = firstFew(run?.blockers.map(({ id }) => id) ?? [], 20);
    return `${name}: ${run ? (failed ? `failed ${failed}` : "clean") : "not run under these rules"}`;
  };
  return {
    rules: bullets(rules.map(describeRule)) || NONE,
    blockers: bullets(offered.map(describeBlocker)),
    cases: bullets((cases.length ? cases.map(({ name }) => name) : [NO_CASE]).map(describeCase)),
    assumptions: bullets(openAssumptions(history, history.working.round)),
    sample: describeRun(forge, blockedRun(history)),
    setbacks: bullets(describeSetbacks(history)) || NONE,
  };
}

function describeRun(forge: Forge, run: Run | undefined): string {
  if (!run) return NONE;
  const files = outputTexts(forge, run, 2500).map(
    ({ name, text }) => `<file name=${JSON.stringify(name)}>\n${text}\n</file>`,
  );
  return [`<account>\n${clip(run.record.result, 1500)}\n</account>`, ...files].join("\n\n");
}

function describeSetbacks(history: History): string[] {
  const known = distinctBlockers(history.rounds.flatMap((round) => round.runs));
  const details = new Map(known.map(({ id, detail }) => [id, detail]));
  return history.rounds.flatMap(({ round, verdict, changes, lost, revision }) => {
    const edits = changes
      .map(({ id, after }) => (after ? `${id} "${clip(oneLine(after.text), 2000)}"` : `retire ${id}`))
      .join("; ");
    const broke = lost.map((id) => `${id} (${clip(details.get(id) ?? "", 300)})`);
    const refused = (revision?.refused ?? []).map(({ edit, why }) => {
      return `Round ${round}, refused because ${why}: ${clip(oneLine(edit.op === "retire" ? edit.rule : edit.text), 2000)}`;
    });
    if (verdict === "rejected")
      return [`Round ${round}, rolled back as it broke ${firstFew(broke, 12)}: ${edits}`, ...refused];
    return verdict === "trial" ? [`Round ${round}, no clear gain, still on trial: ${edits}`, ...refused] : refused;
  });
}
