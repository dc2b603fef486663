import type { Access } from "../../../clients/protocol/headless.ts";
import { UserError } from "../../../lib/errors.ts";
import { askModel } from "../../steps/ask.ts";
import type { Backend } from "../../steps/backend.ts";
import { stepFailure } from "../../steps/step.ts";
import type { Job } from "../loop/position.ts";
import { stepFor } from "../roles/step.ts";
import type { Forge } from "../state/paths.ts";
import { stepLimit } from "../state/schema.ts";
import { type LoadedForge, loadForge, updateState } from "../state/store.ts";
import { ensureTemplate } from "../workdir/pool.ts";
import { cutShort, isBug } from "./ending.ts";
import { doCheck, finishJob, readerFor, workdirFor } from "./jobs.ts";

const MAX_AT_ONCE = 8;
const ACCESS: Partial<Record<Job["role"], Access>> = { execute: "work", revise: "work", judge: "research" };

export interface RunnerOptions {
  backend: Backend;
  signal: AbortSignal;
  /** Called whenever a job starts or ends. */
  onProgress(loaded: LoadedForge, running: number): void;
}

class OutOfMoney extends Error {}

/** Runs jobs in parallel until the forge has an outcome. */
export async function runHeadless(forge: Forge, options: RunnerOptions): Promise<void> {
  const { signal } = options;
  const running = new Map<string, { budget?: number; done: Promise<void> }>();
  // After a failure nothing new starts, but what is running has been paid for and may finish.
  const failures: unknown[] = [];
  // The template is made first, so that parallel jobs do not each make one.
  await ensureTemplate(forge, loadForge(forge).state.settings).catch((error) => failures.push(error));

  for (;;) {
    const loaded = loadForge(forge);
    const { state, position } = loaded;
    const waiting = position.jobs.filter(({ id }) => !running.has(id));
    const left = (state.settings.budget ?? Number.POSITIVE_INFINITY) - state.cost;
    const reserved = [...running.values()].reduce((sum, { budget = 0 }) => sum + budget, 0);
    // Steps that run together split what is left, so that together they keep to the cap.
    const share = (left - reserved) / Math.max(1, Math.min(waiting.length, MAX_AT_ONCE - running.size));
    const affordable = share > 0 && share >= left / (2 * position.jobs.length);

    for (const job of waiting) {
      if (failures.length || signal.aborted || state.outcome || running.size >= MAX_AT_ONCE) break;
      if (job.role !== "check" && !affordable) continue;
      const budget = job.role !== "check" && Number.isFinite(share) ? share : undefined;
      const done = doJob(forge, loaded, job, budget, options)
        .catch((error) => void failures.push(error))
        .finally(() => running.delete(job.id));
      running.set(job.id, { budget, done });
    }
    options.onProgress(loaded, running.size);
    if (running.size === 0) break;
    await Promise.race([...running.values()].map(({ done }) => done));
  }

  if (signal.aborted) return cutShort(forge, "stopped");
  const failure = failures.find((each) => !(each instanceof OutOfMoney));
  if (failure === undefined) return cutShort(forge, "budget");
  cutShort(forge, "error", failure);
  if (isBug(failure)) throw failure;
}

async function doJob(
  forge: Forge,
  loaded: LoadedForge,
  job: Job,
  budget: number | undefined,
  options: RunnerOptions,
): Promise<void> {
  const { state } = loaded;
  const { backend, signal } = options;
  if (job.role === "check") return doCheck(forge, state, job, signal);
  const workdir = await workdirFor(forge, state, job, signal);
  const asked = await askModel(backend, stepFor(forge, loaded, job, workdir), {
    read: readerFor(forge, loaded, job, workdir),
    access: ACCESS[job.role] ?? "read",
    allowTools: ACCESS[job.role] === "work" ? state.settings.allowTools : [],
    ...stepLimit(state.settings),
    budget,
    signal,
    onCost: (cost) => updateState(forge, (latest) => Object.assign(latest, { cost: latest.cost + cost })),
    reset: async () => void (await workdirFor(forge, state, job, signal)),
  });
  if ("reply" in asked) return finishJob(forge, job, (journal) => asked.reply(journal, asked.turns));
  if (asked.fault.kind === "budget") throw new OutOfMoney();
  throw new UserError(stepFailure(job.id, asked.fault.message));
}
