import fs from "node:fs";
import path from "node:path";
import type { Turn } from "../agents/headless.ts";
import { writeWhole } from "../disk/write.ts";
import { messageOf, UserError } from "../model/errors.ts";
import type { Reader, Reading } from "../steps/step.ts";
import { caseTexts } from "./cases.ts";
import { runChecker } from "./check/run.ts";
import { checksOf } from "./check/tap.ts";
import { stoppedCalls } from "./guard.ts";
import { answerFinder } from "./loop/copied-answer.ts";
import { knownBlockers } from "./loop/history.ts";
import { errorId, guardBlocker, guardRuleIn } from "./loop/obstacles.ts";
import type { Job } from "./loop/replay.ts";
import { type Forge, HOSTING, livePath, runFolder } from "./places.ts";
import { relativeText } from "./portable.ts";
import { keepCalls, keepProducts } from "./products.ts";
import { type Execution, readCriteria, readExecution, readJudgement, readRevision } from "./roles/replies.ts";
import { obstaclesSoFar } from "./roles/step.ts";
import { isCutShort, type Journal, type Outcome, type RunRecord, type State, taskText } from "./state.ts";
import { type Standing, updateState } from "./store.ts";
import { clip, oneLine, unique, uniqueById } from "./text.ts";
import { clearScratch, makeWorkspace, removeWorkspace, workspaceOf } from "./workspace.ts";

/** Enters an accepted reply in the journal. `turns` is empty where the back end saw none. */
export type Entry = (journal: Journal, turns: Turn[]) => void;

const WORKSPACE_GONE = "The workspace of a finished run has gone, so that run must be made again.";

export const isGrading = ({ role }: Job): boolean => role === "check" || role === "judge";

/** Where a job is done: a fresh workspace, or for grading the one that its run left. */
export async function workspaceFor(forge: Forge, state: State, job: Job, signal?: AbortSignal): Promise<string> {
  const workspace = isGrading(job)
    ? workspaceOf(forge, job.run)
    : await makeWorkspace(forge, state.settings, job, signal);
  if (!workspace) throw new UserError(WORKSPACE_GONE);
  return workspace;
}

/** Reads a model's reply to a job, the same for every back end. */
export function readerFor(forge: Forge, { state, position }: Standing, job: Job, workspace: string): Reader<Entry> {
  const { settings, journal } = state;
  const entry = <Reply>(reading: Reading<Reply>, enter: (reply: Reply) => Entry): Reading<Entry> =>
    "reply" in reading ? { reply: enter(reading.reply) } : reading;

  return (said, attempt) => {
    const text = relativeText(said, [workspace, forge.root]);
    if (job.role === "criteria")
      return entry(readCriteria(text), (criteria) => (to) => Object.assign(to, { criteria }));
    if (job.role === "execute") {
      return entry(readExecution(text), (reply) => (to, turns) => {
        to.runs[job.run] = recordOf(forge, job.run, workspace, reply, turns);
      });
    }
    if (job.role === "revise") {
      const copiedFrom = answerFinder({
        task: taskText(settings),
        texts: caseTexts(forge.root, settings.cases),
        runs: position.history.rounds.flatMap((round) => round.runs),
      });
      const known = knownBlockers(position.history).map(({ id }) => id);
      const reading = readRevision(text, attempt, { round: job.round, rules: job.rules, known, copiedFrom });
      return entry(reading, (revision) => (to) => Object.assign(to.revisions, { [job.round]: revision }));
    }
    const reading = readJudgement(text, {
      criteria: journal.criteria ?? [],
      rules: job.rules,
      obstacles: journal.runs[job.run]?.obstacles ?? [],
      known: obstaclesSoFar(state).map(({ id }) => id),
      checked: journal.runs[job.run]?.checks,
    });
    return entry(reading, (judgement) => (to) => Object.assign(to.runs[job.run] ?? {}, { judgement }));
  };
}

/** Keeps what a run left, and puts what code saw of it beside what the executor said. */
function recordOf(forge: Forge, run: string, workspace: string, said: Execution, turns: Turn[]): RunRecord {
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

/** Saves a finished job, and removes its workspace unless a later job needs it. */
export async function finishJob(forge: Forge, job: Job, enter: (journal: Journal) => void): Promise<void> {
  const { position } = updateState(forge, (state) => enter(state.journal));
  if (!position.ungraded.includes(job.run)) await removeWorkspace(forge, job.run);
}

export async function doCheck(forge: Forge, state: State, job: Job, signal?: AbortSignal): Promise<void> {
  const workspace = await workspaceFor(forge, state, job);
  const ended = await runChecker(forge, state.settings, { workspace, input: job.input, signal });
  const [stdout = "", stderr = ""] = [ended.stdout, ended.stderr].map((text) =>
    relativeText(text, [workspace, forge.root]),
  );
  writeWhole(path.join(runFolder(forge, job.run), "check.txt"), `${stdout}${stderr}`.slice(-1_000_000));
  const checks = checksOf({ status: ended.status, stdout, stderr });
  await finishJob(forge, job, (journal) => Object.assign(journal.runs[job.run] ?? {}, { checks }));
}

/** Ends a forge before its time, unless it has ended already. */
export function cutShort(forge: Forge, outcome: Outcome, error?: unknown): Standing {
  return updateState(forge, (state) => {
    if (state.outcome) return;
    state.outcome = outcome;
    if (error === undefined) return;
    const message = messageOf(error).replace(/[^\s'"`(]*\/rulesmith-(?:forge|step)-\w+(?:\/[\w-]+)?/g, ".");
    state.error = relativeText(message, [forge.root]);
  });
}

/** Clears away an ended forge's workspaces, but for those that `resume` would still grade. */
export async function tidy(forge: Forge, { state, position }: Standing, alsoKept: string[] = []): Promise<void> {
  if (!state.outcome) return;
  if (isCutShort(state.outcome)) return clearScratch(forge, [...position.ungraded, ...alsoKept]);
  await clearScratch(forge, []);
  fs.rmSync(livePath(forge, HOSTING), { recursive: true, force: true });
}
