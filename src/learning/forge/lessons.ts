import type { Action } from "../../core/action.ts";
import { idsOf } from "../../lib/list.ts";
import { homeOf } from "../../lib/user-folders.ts";
import { findForge } from "./intake/name.ts";
import { type RuleEvidence, ruleEvidence } from "./loop/evidence.ts";
import { computePosition } from "./loop/position.ts";
import { readState } from "./state/store.ts";
import { readCalls } from "./workdir/outputs.ts";

export interface RecordedRun {
  id: string;
  /** The ids of the blockers that it met. A passing run has none. */
  blockers: string[];
  /** The ids of the rules that it did not follow. */
  ignored: string[];
  /** As if made in the project. Absent where the back end could not see them. */
  actions?: Action[];
}

export interface Lessons {
  /** The final rules, and unproven ones that were ignored, since that may be why. The most ignored come first. */
  rules: RuleEvidence[];
  /** Every run but the sealed ones. */
  runs: RecordedRun[];
}

/** What a forge has learned, for `promote`. Throws a `UserError` when there is no such forge. */
export function readLessons(root: string, name: string): Lessons {
  const forge = findForge(root, name);
  const { history } = computePosition(readState(forge));
  return {
    rules: ruleEvidence(history)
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
