import type { Turn } from "../../../clients/protocol/headless.ts";
import { unique, uniqueById } from "../../../lib/list.ts";
import { clip, oneLine } from "../../../lib/text.ts";
import { errorId, guardBlocker, guardRuleIn } from "../loop/obstacles.ts";
import type { Execution } from "../roles/replies.ts";
import type { Forge } from "../state/paths.ts";
import { relativeText } from "../state/portable.ts";
import type { RunRecord } from "../state/schema.ts";
import { stoppedCalls } from "../workdir/guard.ts";
import { keepCalls, keepProducts } from "../workdir/outputs.ts";

/** Keeps what a run left, and puts what code saw of it beside what the executor said. */
export function recordOf(forge: Forge, run: string, workspace: string, said: Execution, turns: Turn[]): RunRecord {
  const files = keepProducts(forge, run, workspace);
  const actions = turns.flatMap((turn) => turn.actions ?? []);
  if (turns.some((turn) => turn.actions)) keepCalls(forge, run, workspace, actions);
  const failedSources = turns
    .flatMap((turn) => turn.fetchErrors ?? [])
    .map((error) => ({ id: errorId(error) ?? "fetch-failed", detail: error }));
  // A subagent runs under its host's hooks, whose log does not say which run a call belongs to.
  const reportedStops = said.obstacles.flatMap((message) => {
    const rule = guardRuleIn(message);
    return rule ? guardBlocker(rule, message) : [];
  });
  const obstacles = said.obstacles.filter((obstacle) => !guardRuleIn(obstacle));
  const observed = uniqueById([...stoppedCalls(workspace), ...reportedStops, ...failedSources]).map(
    ({ id, detail }) => ({
      id,
      detail: clip(oneLine(relativeText(detail, [workspace, forge.root])), 600),
    }),
  );
  const refusedTools = unique(turns.flatMap((turn) => turn.refusedTools ?? []));
  return { result: said.result, obstacles, files, observed, refusedTools };
}
