import { idsOf, unique } from "../../../lib/list.ts";
import type { Blocker, ForgeOutcome, GateResult, LearnedRule, Revision, Seed } from "../state/schema.ts";
import { lastId } from "./bundle.ts";
import { changesBetween, type RuleChange } from "./edits.ts";
import { gate } from "./gate.ts";
import { compareRuns, distinctBlockers, isClean, meets, type Run } from "./run.ts";

export const MIN_ROUNDS = 3;
export const MAX_ROUNDS = 7;
/** The id under which a person's feedback is offered to `revise`. */
export const FEEDBACK = "feedback";
const MAX_OFFERED = 12;
/** `revise` is asked to work on the first of the blockers that it is offered. */
const IN_FOCUS = 2;

/** One set of rules, with every run that was made under it. */
export interface Version {
  /** The round that wrote these rules; 0 for those of the baseline. */
  round: number;
  rules: LearnedRule[];
  runs: Run[];
  /** Feedback that these rules do not take up. It is open even if no run fails, since the cases may not test it. */
  feedback?: string;
}

export interface Round extends Omit<GateResult, "verdict"> {
  round: number;
  /** `kept`: the rules ran again unchanged. */
  verdict: GateResult["verdict"] | "baseline" | "kept";
  revision?: Revision;
  offered: string[];
  changes: RuleChange[];
  rules: LearnedRule[];
  runs: Run[];
  found: string[];
  closed: string[];
  /** The blockers that were still open after the gate's verdict. */
  open: Blocker[];
}

/** What the finished rounds have shown. */
export interface History {
  /** The baseline first. */
  rounds: Round[];
  /** The rules that the next round starts from: the last that were not rolled back. */
  working: Version;
  /** The baseline, and each version that the gate accepted. */
  proven: Version[];
  seed?: Seed;
}

export const historyFrom = (seed?: Seed): History => ({
  rounds: [],
  working: { round: 0, rules: seed?.rules ?? [], runs: [], feedback: seed?.feedback },
  proven: [],
  seed,
});

function without(all: string[], some: string[]): string[] {
  const left = new Set(some);
  return all.filter((id) => !left.has(id));
}

export const openUnder = ({ runs, feedback }: Version): Blocker[] => [
  ...(feedback ? [{ id: FEEDBACK, detail: feedback }] : []),
  ...distinctBlockers(runs),
];

export const openBlockers = ({ working }: History): Blocker[] => openUnder(working);

/** The blockers that a round's edits set out to close. */
const targetedBlockers = (changes: RuleChange[]): string[] =>
  unique(changes.flatMap(({ after }) => after?.blocker ?? []));

/** The open blockers for `revise`: untried ones first, then those longest out of focus, then the most frequent. */
export function offer(history: History): Blocker[] {
  const offers = history.rounds.map(({ offered }) => offered);
  const targets = history.rounds.map(({ changes }) => targetedBlockers(changes));
  const focuses = offers.map((offered) => offered.slice(0, IN_FOCUS));
  const times = (rounds: string[][], { id }: Blocker): number => rounds.filter((named) => named.includes(id)).length;
  const ranked = openBlockers(history).map((blocker) => ({
    blocker,
    neverOffered: times(offers, blocker) === 0 ? 1 : 0,
    tried: times(targets, blocker),
    focused: times(focuses, blocker),
    met:
      blocker.id === FEEDBACK
        ? Number.MAX_SAFE_INTEGER
        : history.working.runs.filter((run) => meets(run, blocker.id)).length,
  }));
  ranked.sort((a, b) => a.tried - b.tried || b.neverOffered - a.neverOffered || a.focused - b.focused || b.met - a.met);
  return ranked.slice(0, MAX_OFFERED).map(({ blocker }) => blocker);
}

/** The run that `revise` is shown: the latest to meet the first blocker that it is offered, or else the latest. */
export function blockedRun(history: History): Run | undefined {
  const [first] = offer(history);
  const { runs } = history.working;
  return first && (runs.findLast((run) => meets(run, first.id)) ?? runs.at(-1));
}

/** Whether a round's edits take up the open feedback: they name it, or no other blocker is open. */
const takesUpFeedback = ({ working }: History, changes: RuleChange[]): boolean =>
  Boolean(working.feedback) && (targetedBlockers(changes).includes(FEEDBACK) || working.runs.every(isClean));

function gateRound(history: History, changes: RuleChange[], runs: Run[]): GateResult {
  const open = idsOf(openBlockers(history));
  const named = targetedBlockers(changes).filter((id) => open.includes(id));
  const references = [history.working.runs, history.proven.at(-1)?.runs ?? []];
  const result = gate(named.length ? named : open, references, runs, history.seed?.oldCases);
  // What the person asked for needs no gain. It only has to lose nothing.
  return result.verdict === "trial" && takesUpFeedback(history, changes) ? { ...result, verdict: "accepted" } : result;
}

/** The history once one more round has run `rules`. `recorded` is the verdict that the round was given at the time. */
export function afterRound(
  history: History,
  rules: LearnedRule[],
  runs: Run[],
  revision?: Revision,
  recorded?: GateResult,
): History {
  const round = history.rounds.length;
  const changes = changesBetween(history.working.rules, rules);
  const wasOpen = idsOf(openBlockers(history));
  const gated: Pick<Round, "verdict" | "gained" | "lost"> = changes.length
    ? (recorded ?? gateRound(history, changes, runs))
    : { verdict: round === 0 ? "baseline" : "kept", gained: [], lost: [] };

  let { working, proven } = history;
  if (gated.verdict === "kept") {
    working = { ...working, runs: [...working.runs, ...runs] };
    proven = proven.map((version) => (version.round === working.round ? working : version));
  } else if (gated.verdict !== "rejected") {
    working = {
      round,
      rules,
      runs,
      feedback: round > 0 && takesUpFeedback(history, changes) ? undefined : working.feedback,
    };
    if (gated.verdict !== "trial") proven = [...proven, working];
  }

  const open = openUnder(working);
  const seen = history.rounds.flatMap((earlier) => earlier.found);
  const found = without(idsOf(open), seen);
  const closed = without(wasOpen, idsOf(open));
  const offered = revision ? idsOf(offer(history)) : [];
  const finished: Round = { round, ...gated, revision, offered, changes, rules, runs, found, closed, open };
  return { ...history, rounds: [...history.rounds, finished], working, proven };
}

/** How many rule ids have been given out. */
export const usedIds = ({ seed, rounds }: History): number =>
  Math.max(seed?.usedIds ?? 0, lastId(rounds.flatMap(({ rules }) => idsOf(rules))));

export const gateVerdicts = ({ rounds }: History): Record<string, GateResult> =>
  Object.fromEntries(
    rounds.flatMap(({ round, verdict, gained, lost }) =>
      verdict === "baseline" || verdict === "kept" ? [] : [[round, { verdict, gained, lost }]],
    ),
  );

/** The outcome if the forge should stop now, or undefined if it should run another round. */
export function stopRule(history: History, maxRounds: number): ForgeOutcome | undefined {
  const last = history.rounds.at(-1);
  if (!last) return undefined;
  if (last.round === 0) return last.open.length ? undefined : "already-passing";
  const lastTwo = history.rounds.slice(-2);
  if (last.round >= MIN_ROUNDS && lastTwo.every(({ found }) => found.length === 0)) {
    if (last.open.length === 0) return "converged";
    const offered = history.rounds.flatMap((round) => round.offered);
    const allOffered = without(idsOf(last.open), offered).length === 0;
    if (allOffered && lastTwo.every(({ closed }) => closed.length === 0)) return "stalled";
  }
  return last.round >= maxRounds ? "round-limit" : undefined;
}

/**
 * The version to use: the accepted one whose runs went best, the later on a tie, or else the baseline. One that takes
 * up the feedback beats one that does not.
 */
export function bestVersion({ proven, working }: History): Version {
  const [baseline = working, first = baseline, ...later] = proven;
  const beats = (version: Version, best: Version): boolean =>
    version.feedback !== best.feedback || compareRuns(version.runs, best.runs) >= 0;
  return later.reduce((best, version) => (beats(version, best) ? version : best), first);
}
