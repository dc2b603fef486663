import type { Turn } from "../../../clients/protocol/headless.ts";
import { unique, uniqueById } from "../../../lib/list.ts";
import { clip, oneLine } from "../../../lib/text.ts";
import { errorId, guardBlocker, guardRuleIn } from "../loop/obstacles.ts";
import type { Execution } from "../roles/replies.ts";
import type { Forge } from "../state/paths.ts";
import { relativeText } from "../state/portable.ts";
import type { RunRecord } from "../state/schema.ts";
import { stoppedCalls } from "../workdir/guard.ts";
import { keepCalls, keepOutputs } from "../workdir/outputs.ts";

/** Saves a run's files and calls, and records both the blockers that Forge observed and those that were reported. */
export function recordRun(forge: Forge, run: string, workdir: string, said: Execution, turns: Turn[]): RunRecord {
  const files = keepOutputs(forge, run, workdir);
  const actions = turns.flatMap((turn) => turn.actions ?? []);
  if (turns.some((turn) => turn.actions)) keepCalls(forge, run, workdir, actions);
  const failedSources = turns
    .flatMap((turn) => turn.fetchErrors ?? [])
    .map((error) => ({ id: errorId(error) ?? "fetch-failed", detail: error }));
  // A subagent runs under its host's hooks, whose log does not say which run a call belongs to.
  const reportedStops = said.obstacles.flatMap((message) => {
    const rule = guardRuleIn(message);
    return rule ? guardBlocker(rule, message) : [];
  });
  const obstacles = said.obstacles.filter((obstacle) => !guardRuleIn(obstacle));
  const observed = uniqueById([...stoppedCalls(workdir), ...reportedStops, ...failedSources]).map(({ id, detail }) => ({
    id,
    detail: clip(oneLine(relativeText(detail, [workdir, forge.root])), 600),
  }));
  const refusedTools = unique(turns.flatMap((turn) => turn.refusedTools ?? []));
  return { result: said.result, obstacles, files, observed, refusedTools };
}
