import { idsOf } from "../../../lib/list.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { HOST } from "../../steps/backend.ts";
import { filesIn, rulesIn } from "../loop/bundle.ts";
import { forgedRules, openAssumptions } from "../loop/evidence.ts";
import { bestVersion, openBlockers } from "../loop/history.ts";
import { computePosition } from "../loop/position.ts";
import { type RunTally, tally } from "../loop/run.ts";
import { runnerPid } from "../runner/lifecycle.ts";
import type { Outline } from "../state/outline.ts";
import type { Forge } from "../state/paths.ts";
import type { Blocker, LearnedRule } from "../state/schema.ts";
import { readStateFile } from "../state/store.ts";
import { resultWarnings } from "./report.ts";

/** What `forge status` shows. A forge that is kept by hand has no `details`. */
export interface ForgeSummary extends Outline {
  name: string;
  /** The outcome, or else `running`, `hosted`, `interrupted` or `kept by hand`. */
  status: string;
  folder: string;
  details?: {
    rules: LearnedRule[];
    files: { path: string; proven?: boolean }[];
    assumptions: string[];
    /** The baseline is the rules of an earlier result. */
    isImproved: boolean;
    open: Blocker[];
    pending: string[];
    baseline: RunTally;
    final: RunTally;
    sealed?: { with: RunTally; without: RunTally };
    /** Absent when the back end reports no cost. */
    cost?: number;
    warnings: string[];
  };
}

export function summarize(forge: Forge): ForgeSummary {
  const { outline, state } = readStateFile(forge);
  const common = { name: forge.name, ...outline, folder: projectPath(forge.folder, forge.root) };
  if (!state) return { ...common, status: outline.outcome ?? "kept by hand" };
  const { history, jobs, sealed } = computePosition(state);
  const best = bestVersion(history);
  const forged = forgedRules(history);
  const underWay = (): string =>
    state.settings.agent === HOST ? "hosted" : runnerPid(forge) ? "running" : "interrupted";
  return {
    ...common,
    status: state.outcome ?? underWay(),
    details: {
      rules: rulesIn(forged),
      files: filesIn(forged).map(({ id, proven }) => ({ path: id, proven })),
      assumptions: openAssumptions(history),
      isImproved: Boolean(state.settings.from),
      open: openBlockers(history),
      pending: idsOf(jobs),
      baseline: tally(history.rounds[0]?.runs ?? []),
      final: tally(best.runs),
      sealed: sealed && { with: tally(sealed.with), without: tally(sealed.without) },
      cost: state.settings.budget === undefined ? undefined : state.cost,
      warnings: resultWarnings(state),
    },
  };
}
