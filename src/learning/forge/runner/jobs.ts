import path from "node:path";
import type { Turn } from "../../../clients/protocol/headless.ts";
import { UserError } from "../../../lib/errors.ts";
import { idsOf } from "../../../lib/list.ts";
import { clipMiddle } from "../../../lib/text.ts";
import { writeFileAtomic } from "../../../lib/write.ts";
import type { ParsedReply, ReplyReader } from "../../steps/step.ts";
import { runChecker } from "../check/run.ts";
import { readChecks } from "../check/tap.ts";
import { caseTexts, matchesExample } from "../intake/cases.ts";
import { filesIn } from "../loop/bundle.ts";
import { answerFinder } from "../loop/copied-answer.ts";
import type { Job } from "../loop/position.ts";
import { distinctBlockers } from "../loop/run.ts";
import { readCriteria, readExecution, readJudgement, readRevision } from "../roles/replies.ts";
import { obstaclesSoFar } from "../roles/step.ts";
import { type Forge, runFolder } from "../state/paths.ts";
import { relativeText } from "../state/portable.ts";
import { type Journal, type State, taskText } from "../state/schema.ts";
import { type LoadedForge, refuseWhenFull, updateState } from "../state/store.ts";
import { copyExpected } from "../workdir/furnish.ts";
import { existingWorkdir, makeWorkdir, releaseWorkdir } from "../workdir/pool.ts";
import { recordRun } from "./record.ts";

/** Adds an accepted reply to the journal. `turns` is empty when the back end cannot see the agent's turns. */
type JournalUpdate = (journal: Journal, turns: Turn[]) => void;

const entry = <Reply>(
  parsed: ParsedReply<Reply>,
  enter: (reply: Reply, to: Journal, turns: Turn[]) => void,
): ParsedReply<JournalUpdate> =>
  "reply" in parsed ? { reply: (journal, turns) => enter(parsed.reply, journal, turns) } : parsed;

const SKILL_FAILED = "skill-failed";
const WORKDIR_GONE = "The workspace of a finished run has gone, so that run must be made again.";

const isGrading = ({ role }: Job): boolean => role === "check" || role === "judge";

/** A job's workdir. A grading job gets the workdir of the run that it grades, and any other job a fresh one. */
export async function workdirFor(forge: Forge, state: State, job: Job, signal?: AbortSignal): Promise<string> {
  refuseWhenFull(forge);
  const workdir = isGrading(job)
    ? existingWorkdir(forge, job.run)
    : await makeWorkdir(forge, state.settings, job, signal);
  if (!workdir) throw new UserError(WORKDIR_GONE);
  if (job.role === "judge") await copyExpected(forge.root, job.input, workdir);
  return workdir;
}

/** Reads a model's reply to a job, the same for every back end. */
export function readerFor(
  forge: Forge,
  { state, position }: LoadedForge,
  job: Job,
  workdir: string,
): ReplyReader<JournalUpdate> {
  const { settings, journal } = state;
  const { round, rules, run } = job;
  return (said, attempt) => {
    const text = relativeText(said, [workdir, forge.root]);
    if (job.role === "criteria") return entry(readCriteria(text), (criteria, to) => Object.assign(to, { criteria }));
    if (job.role === "execute") {
      return entry(readExecution(text), (reply, to, turns) => {
        const record = recordRun(forge, run, workdir, reply, turns);
        if (job.input && matchesExample(forge.root, job.input, workdir)) {
          const checks = (journal.criteria ?? []).map(({ id }) => ({ id, ok: true, why: "" }));
          // An executor that got past a broken script has still shown that the script is broken.
          const [detail] = filesIn(rules).length ? record.obstacles : [];
          record.judgement = { checks, ignored: [], filed: detail ? [{ id: SKILL_FAILED, detail }] : [] };
        }
        to.runs[run] = record;
      });
    }
    if (job.role === "revise") {
      const runs = position.history.rounds.flatMap((each) => each.runs);
      const task = [taskText(settings), ...(settings.feedback ?? [])].join("\n");
      const known = idsOf([...distinctBlockers(runs), ...position.history.rounds.flatMap(({ open }) => open)]);
      const copiedFrom = answerFinder({ task, texts: caseTexts(forge.root, settings.cases), runs });
      const parsed = readRevision(text, attempt, { round, rules, known, copiedFrom });
      return entry(parsed, (revision, to) => Object.assign(to.revisions, { [round]: revision }));
    }
    const { obstacles = [], checks: checked } = journal.runs[run] ?? {};
    const known = idsOf(obstaclesSoFar(state));
    const parsed = readJudgement(text, { criteria: journal.criteria ?? [], rules, obstacles, known, checked });
    return entry(parsed, (judgement, to) => Object.assign(to.runs[run] ?? {}, { judgement }));
  };
}

/** Saves a finished job, and releases its workdir unless a later job needs it. */
export async function finishJob(forge: Forge, job: Job, enter: (journal: Journal) => void): Promise<void> {
  const { state, position } = updateState(forge, (state) => enter(state.journal));
  if (!position.ungraded.includes(job.run)) await releaseWorkdir(forge, state.settings, job.run);
}

export async function doCheck(forge: Forge, state: State, job: Job, signal?: AbortSignal): Promise<void> {
  const workdir = await workdirFor(forge, state, job);
  const ended = await runChecker(forge, state.settings, { workdir, input: job.input, signal });
  const [stdout = "", stderr = ""] = [ended.stdout, ended.stderr].map((text) =>
    relativeText(text, [workdir, forge.root]),
  );
  writeFileAtomic(path.join(runFolder(forge, job.run), "check.txt"), clipMiddle(stdout + stderr, 1_000_000));
  const checks = readChecks({ status: ended.status, stdout, stderr });
  await finishJob(forge, job, (journal) => Object.assign(journal.runs[job.run] ?? {}, { checks }));
}
