import type { Action } from "../../core/action.ts";
import { idsOf } from "../../lib/list.ts";
import { homeOf } from "../../lib/user-folders.ts";
import { findForge } from "./intake/name.ts";
import { rulesIn } from "./loop/bundle.ts";
import { type RuleEvidence, ruleEvidence } from "./loop/evidence.ts";
import { computePosition } from "./loop/position.ts";
import { readState } from "./state/store.ts";
import { readCalls } from "./workdir/outputs.ts";

export interface RecordedRun {
  id: string;
  /** The ids of the blockers that the run met. A passing run has none. */
  blockers: string[];
  /** The ids of the rules that the run did not follow. */
  ignored: string[];
  /** The run's tool calls, with paths moved into the project. Absent when the back end could not see them. */
  actions?: Action[];
}

export interface Lessons {
  /** The final rules, and ignored rules, which may be unproven only because they were ignored. Most ignored first. */
  rules: RuleEvidence[];
  /** Every run except those of sealed cases. */
  runs: RecordedRun[];
}

/** What a forge has learned, for `promote`. Throws a `UserError` when there is no such forge. */
export function readLessons(root: string, name: string): Lessons {
  const forge = findForge(root, name);
  const { history } = computePosition(readState(forge));
  return {
    rules: rulesIn(ruleEvidence(history))
      .filter(({ status, ignored }) => status === "final" || (status === "unproven" && ignored > 0))
      .sort((a, b) => b.ignored - a.ignored),
    runs: history.rounds
      .flatMap((round) => round.runs)
      .map(({ id, blockers, record }) => ({
        id,
        blockers: idsOf(blockers),
        ignored: record.judgement?.ignored ?? [],
        actions: readCalls(forge, id, homeOf(process.env)),
      })),
  };
}
