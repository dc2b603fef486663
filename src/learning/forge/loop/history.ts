import { idsOf, unique } from "../../../lib/list.ts";
import type { Blocker, ForgeOutcome, LearnedRule, Revision } from "../state/schema.ts";
import { changesBetween, type RuleChange } from "./edits.ts";
import { type GateResult, gate } from "./gate.ts";
import { compareRuns, distinctBlockers, meets, type Run } from "./run.ts";

export const MIN_ROUNDS = 3;
export const MAX_ROUNDS = 7;
const MAX_OFFERED = 12;
/** `revise` is asked to work on the first of the blockers that it is offered. */
const IN_FOCUS = 2;

/** One set of rules, with every run that was made under it. */
export interface Version {
  /** The round that wrote these rules; 0 for no rules. */
  round: number;
  rules: LearnedRule[];
  runs: Run[];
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
}

export const NO_HISTORY: History = { rounds: [], working: { round: 0, rules: [], runs: [] }, proven: [] };

function without(all: string[], some: string[]): string[] {
  const left = new Set(some);
  return all.filter((id) => !left.has(id));
}

export const openBlockers = ({ working }: History): Blocker[] => distinctBlockers(working.runs);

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
    met: history.working.runs.filter((run) => meets(run, blocker.id)).length,
  }));
  ranked.sort((a, b) => a.tried - b.tried || b.neverOffered - a.neverOffered || a.focused - b.focused || b.met - a.met);
  return ranked.slice(0, MAX_OFFERED).map(({ blocker }) => blocker);
}

/** The run that `revise` is shown: the latest to meet the first blocker that it is offered. */
export function blockedRun(history: History): Run | undefined {
  const [first] = offer(history);
  return first && history.working.runs.findLast((run) => meets(run, first.id));
}

/** The history once one more round has run `rules`. */
export function afterRound(history: History, rules: LearnedRule[], runs: Run[], revision?: Revision): History {
  const round = history.rounds.length;
  const changes = changesBetween(history.working.rules, rules);
  const wasOpen = idsOf(openBlockers(history));
  const named = targetedBlockers(changes).filter((id) => wasOpen.includes(id));
  const references = [history.working.runs, history.proven.at(-1)?.runs ?? []];
  const gated: Pick<Round, "verdict" | "gained" | "lost"> = changes.length
    ? gate(named.length ? named : wasOpen, references, runs)
    : { verdict: round === 0 ? "baseline" : "kept", gained: [], lost: [] };

  let { working, proven } = history;
  if (gated.verdict === "kept") {
    working = { ...working, runs: [...working.runs, ...runs] };
    proven = proven.map((version) => (version.round === working.round ? working : version));
  } else if (gated.verdict !== "rejected") {
    working = { round, rules, runs };
    if (gated.verdict !== "trial") proven = [...proven, working];
  }

  const open = distinctBlockers(working.runs);
  const seen = history.rounds.flatMap((earlier) => earlier.found);
  const found = without(idsOf(open), seen);
  const closed = without(wasOpen, idsOf(open));
  const offered = revision ? idsOf(offer(history)) : [];
  const finished: Round = { round, ...gated, revision, offered, changes, rules, runs, found, closed, open };
  return { rounds: [...history.rounds, finished], working, proven };
}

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

/** The version to use: the accepted one whose runs went best, the later on a tie, or else the baseline. */
export function bestVersion({ proven }: History): Version {
  const [baseline = NO_HISTORY.working, first = baseline, ...later] = proven;
  return later.reduce((best, version) => (compareRuns(version.runs, best.runs) >= 0 ? version : best), first);
}
