import { idsOf } from "../../../lib/list.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { HOST } from "../../steps/backend.ts";
import { bestVersion, openBlockers } from "../loop/history.ts";
import { replay } from "../loop/position.ts";
import { type Tally, tally } from "../loop/run.ts";
import { runnerOf } from "../runner/lifecycle.ts";
import type { Outline } from "../state/outline.ts";
import type { Forge } from "../state/paths.ts";
import type { Blocker, Rule } from "../state/schema.ts";
import { readStateFile } from "../state/store.ts";
import { warningsOf } from "./report.ts";

/** How a forge stands. One that is kept by hand has no more than its outline. */
export interface Summary extends Outline {
  name: string;
  /** The outcome, or else `running`, `hosted`, `interrupted` or `kept by hand`. */
  status: string;
  folder: string;
  details?: {
    rules: Rule[];
    open: Blocker[];
    pending: string[];
    baseline: Tally;
    final: Tally;
    sealed?: { with: Tally; without: Tally };
    /** Absent where it is not measured. */
    cost?: number;
    warnings: string[];
  };
}

export function summaryOf(forge: Forge): Summary {
  const { outline, state } = readStateFile(forge);
  const common = { name: forge.name, ...outline, folder: projectPath(forge.folder, forge.root) };
  if (!state) return { ...common, status: outline.outcome ?? "kept by hand" };
  const { history, jobs, sealed } = replay(state);
  const best = bestVersion(history);
  const underWay = (): string =>
    state.settings.agent === HOST ? "hosted" : runnerOf(forge) ? "running" : "interrupted";
  return {
    ...common,
    status: state.outcome ?? underWay(),
    details: {
      rules: best.rules,
      open: openBlockers(history),
      pending: idsOf(jobs),
      baseline: tally(history.rounds[0]?.runs ?? []),
      final: tally(best.runs),
      sealed: sealed && { with: tally(sealed.with), without: tally(sealed.without) },
      cost: state.settings.budget === undefined ? undefined : state.cost,
      warnings: warningsOf(state),
    },
  };
}
