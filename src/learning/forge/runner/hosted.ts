import { UserError } from "../../../lib/errors.ts";
import { idsOf } from "../../../lib/list.ts";
import { tryLock } from "../../../lib/lock.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { HOST } from "../../steps/backend.ts";
import { type Handouts, notPending, openHandouts } from "../../steps/hosted.ts";
import { noteHost } from "../hold.ts";
import type { Job } from "../loop/position.ts";
import { type CaseResult, failuresOf } from "../loop/run.ts";
import { type ForgeStep, stepFor } from "../roles/step.ts";
import { type Forge, HOSTING, livePath } from "../state/paths.ts";
import type { ForgeOutcome } from "../state/schema.ts";
import { type LoadedForge, loadForge } from "../state/store.ts";
import { existingWorkdir } from "../workdir/pool.ts";
import { cleanUp, cutShort, isBug } from "./ending.ts";
import { doCheck, finishJob, readerFor, workdirFor } from "./jobs.ts";

export const handoutsFor = (forge: Forge): Handouts => openHandouts(livePath(forge, `${HOSTING}/desk`));
const lockStep = (forge: Forge, id: string): (() => void) | undefined =>
  tryLock(livePath(forge, `${HOSTING}/${id}.lock`));
const modelJobs = ({ position }: LoadedForge): Job[] => position.jobs.filter(({ role }) => role !== "check");

function readHosted(forge: Forge): LoadedForge {
  const loaded = loadForge(forge);
  if (loaded.state.settings.agent === HOST) return loaded;
  throw new UserError(`${forge.name} starts its own agent. Only a forge begun with --agent host has steps to take.`, 2);
}

/** A checker or setup that cannot run ends the forge as `error`. */
async function endOnError<Result>(forge: Forge, work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (isBug(error)) throw error;
    cutShort(forge, "error", error);
    return undefined;
  }
}

/** Runs the checks that are due and that no other process is running. */
async function runChecks(forge: Forge): Promise<void> {
  for (const { id } of loadForge(forge).position.jobs.filter(({ role }) => role === "check")) {
    const release = lockStep(forge, id);
    if (!release) continue;
    const { state, position } = loadForge(forge);
    const job = position.jobs.find((each) => each.id === id);
    if (job && !state.outcome) await endOnError(forge, () => doCheck(forge, state, job));
    release();
  }
}

type ForgeWaitOrDone =
  | { role: "wait"; pending: string[] }
  | { role: "done"; outcome: ForgeOutcome; error?: string; report: string; failures?: CaseResult[] };

function waitOrDone(
  { folder, root }: Forge,
  { state: { outcome, error, settings }, position }: LoadedForge,
): ForgeWaitOrDone {
  if (!outcome) return { role: "wait", pending: idsOf(position.jobs) };
  const failures = settings.verify ? failuresOf(position.history.working.runs) : undefined;
  return { role: "done", outcome, error, report: `${projectPath(folder, root)}/report.md`, failures };
}

/** The next step that has not been handed out, or else `wait` or `done`. */
export async function nextStep(forge: Forge): Promise<ForgeStep | ForgeWaitOrDone> {
  const before = readHosted(forge);
  if (before.state.outcome) return waitOrDone(forge, before);
  noteHost(forge, process.env);
  await runChecks(forge);
  const loaded = loadForge(forge);
  const { state } = loaded;
  const job = !state.outcome && modelJobs(loaded).find(({ id }) => handoutsFor(forge).handOut(id));
  const workdir = job && (await endOnError(forge, () => workdirFor(forge, state, job)));
  return job && workdir ? stepFor(forge, loaded, job, workdir) : waitOrDone(forge, await cleanUp(forge));
}

export async function submitReply(forge: Forge, id: string, text: string): Promise<LoadedForge> {
  const find = (loaded: LoadedForge): Job | undefined => modelJobs(loaded).find((job) => job.id === id);
  const refusal = (): UserError => notPending(id, idsOf(modelJobs(loadForge(forge))));
  const release = find(readHosted(forge)) && lockStep(forge, id);
  if (!release) throw refusal();
  try {
    const loaded = loadForge(forge);
    const job = find(loaded);
    if (!job) throw refusal();
    const workdir = existingWorkdir(forge, job.run);
    if (!workdir) {
      handoutsFor(forge).recall(id);
      throw new UserError(`${id} has no workspace. Take it from \`rulesmith forge next ${forge.name}\` first.`);
    }
    const update = handoutsFor(forge).accept(id, text, readerFor(forge, loaded, job, workdir), (message) => {
      cutShort(forge, "error", message);
      return `rulesmith forge resume ${forge.name}`;
    });
    await finishJob(forge, job, (journal) => update(journal, []));
  } finally {
    release();
  }
  await runChecks(forge);
  return cleanUp(forge);
}
