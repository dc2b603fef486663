import { idsOf, unique } from "../../../lib/list.ts";
import type { LearnedRule } from "../state/schema.ts";
import { bestVersion, FEEDBACK, type History, type Round } from "./history.ts";
import { fails } from "./run.ts";

/** A rule with what the runs showed of it. */
export interface RuleEvidence extends LearnedRule {
  /** `final`: in the version to use. `unproven`: still in use at the end, but not in that version. */
  status: "final" | "unproven" | "retired" | "rolled-back";
  /** The round that added the rule. */
  added: number;
  /** The round in which the gate credited the rule with reducing its blocker. */
  provenIn?: number;
  /** Runs from that round on that did not meet the rule's blocker. */
  helped: number;
  /** Runs that the judge found not to follow the rule. */
  ignored: number;
  /** Runs that failed a check which got worse when the rule was added or changed. */
  harmed: number;
}

const ruleIn = (round: Pick<Round, "rules">, id: string): LearnedRule | undefined =>
  round.rules.find((rule) => rule.id === id);
const edits = (round: Round, id: string): boolean => round.changes.some((change) => change.id === id && change.after);

/** Every rule that was ever run, in the order of its id. */
export function ruleEvidence(history: History): RuleEvidence[] {
  const best = bestVersion(history);
  return unique(history.rounds.flatMap((round) => idsOf(round.rules))).flatMap((id) => {
    const rounds = history.rounds.filter((round) => ruleIn(round, id));
    const kept = rounds.filter(({ verdict }) => verdict !== "rejected");
    const rule = [best, history.working, ...rounds.toReversed()].map((each) => ruleIn(each, id)).find(Boolean);
    if (!rule) return [];
    const blockerIn = (round: Round): string => ruleIn(round, id)?.blocker ?? "";
    const shownIn = ruleIn(best, id) ? best.round : Number.POSITIVE_INFINITY;
    const provenIn = kept.find(
      (round) => edits(round, id) && round.round <= shownIn && round.gained.includes(blockerIn(round)),
    )?.round;
    const inUse = ruleIn(history.working, id) ? "unproven" : kept.length ? "retired" : "rolled-back";
    return {
      ...rule,
      status: ruleIn(best, id) ? "final" : inUse,
      added: rounds[0]?.round ?? 0,
      provenIn,
      proven: rule.proven || provenIn !== undefined,
      helped: kept
        .filter(({ round }) => provenIn !== undefined && round >= provenIn)
        .flatMap((round) => round.runs.filter((run) => !fails(run, blockerIn(round)))).length,
      ignored: rounds.flatMap(({ runs }) => runs.filter((run) => run.record.judgement?.ignored.includes(id))).length,
      harmed: rounds
        .filter((round) => edits(round, id))
        .flatMap(({ runs, lost }) => runs.filter((run) => lost.some((check) => fails(run, check)))).length,
    };
  });
}

/** The version to use, with each rule and file saying whether runs have proven it. */
export function forgedRules(history: History): LearnedRule[] {
  const evidence = ruleEvidence(history);
  return bestVersion(history).rules.map((rule) => ({
    ...rule,
    proven: Boolean((evidence.find(({ id }) => id === rule.id) ?? rule).proven),
  }));
}

/** The choices that the version to use rests on. After feedback, `revise` says again which of the old ones are open. */
export function openAssumptions(history: History, upTo = bestVersion(history).round): string[] {
  const { seed, rounds } = history;
  const kept = rounds.filter(({ round, verdict }) => verdict === "kept" || (round <= upTo && verdict !== "rejected"));
  const inherited = seed?.feedback && upTo > 0 ? [] : (seed?.assumptions ?? []);
  return unique([...inherited, ...kept.flatMap(({ revision }) => revision?.assumptions ?? [])]);
}

/** `chances` counts each pair of a run and an addressed blocker; `averted`, those where the run did not meet it. */
export function effectiveness({ rules, runs }: Round): { averted: number; chances: number } {
  const addressed = unique(rules.flatMap((rule) => rule.blocker ?? [])).filter((id) => id !== FEEDBACK);
  const averted = runs.flatMap((run) => addressed.filter((blocker) => !fails(run, blocker))).length;
  return { averted, chances: addressed.length * runs.length };
}

/** Rules in use that runs have ignored, and so are better enforced by a hook. The most ignored come first. */
export const worthPromoting = (rules: RuleEvidence[]): RuleEvidence[] =>
  rules
    .filter(({ status, ignored }) => ignored > 0 && (status === "final" || status === "unproven"))
    .sort((a, b) => b.ignored - a.ignored);
