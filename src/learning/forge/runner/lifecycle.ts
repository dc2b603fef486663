import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../../lib/errors.ts";
import { lockHolder, tryLock } from "../../../lib/lock.ts";
import { endProcess, untilInterrupted } from "../../../lib/process.ts";
import { listFolder } from "../../../lib/read.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { openBackend } from "../../steps/backend.ts";
import { checkerFiles } from "../check/files.ts";
import { runChecker } from "../check/run.ts";
import { readChecks } from "../check/tap.ts";
import { forgetHost, noteHost } from "../hold.ts";
import { computePosition } from "../loop/position.ts";
import { type Forge, livePath } from "../state/paths.ts";
import { runnableCommand } from "../state/portable.ts";
import { type ForgeSettings, isCutShort, type State, taskText } from "../state/schema.ts";
import {
  type LoadedForge,
  loadForge,
  newState,
  readState,
  readStateFile,
  updateState,
  withStateLock,
  writeState,
} from "../state/store.ts";
import { clearScratch, existingWorkdir, makeWorkdir, releaseWorkdir } from "../workdir/pool.ts";
import { cleanUp, cutShort, isBug } from "./ending.ts";
import { type RunnerOptions, runHeadless } from "./headless.ts";
import { handoutsFor } from "./hosted.ts";

const RUNNER_LOCK = "runner.lock";
const STOP_WAIT_MS = 20_000;

export interface ProgressListener extends Pick<RunnerOptions, "onProgress"> {
  /** Called once the agent, setup and checker are known to start, before any money is spent. */
  onBegin(loaded: LoadedForge): void;
}

/** The id of the process that is running a forge, if one is. */
export const runnerPid = ({ live }: Forge): number | undefined => lockHolder(path.join(live, RUNNER_LOCK));

/** Runs a new forge to its outcome. A hosted forge is only prepared, since its host takes the steps. */
export function startForge(forge: Forge, settings: ForgeSettings, listener: ProgressListener): Promise<LoadedForge> {
  refuseTakenName(forge);
  return runUnderLock(forge, listener, async () => {
    await clearScratch(forge, []);
    withStateLock(forge, () => {
      refuseTakenName(forge);
      writeState(forge, newState(settings));
    });
  });
}

/** A forge that failed its start-up checks never began, so the corrected command may reuse its name. */
function refuseTakenName(forge: Forge): void {
  const exists = fs.existsSync(forge.stateFile);
  const state = exists ? readStateFile(forge).state : undefined;
  if (state?.outcome === "error" && !state.begun && !state.settings.from) return;
  const kept = listFolder(forge.folder);
  if (!exists && kept.every((name) => name === path.basename(forge.live))) return;
  const where = projectPath(exists ? forge.stateFile : forge.folder, forge.root);
  const fix = `Choose another --name, or see it with \`rulesmith forge status ${forge.name}\`.`;
  throw new UserError(`A forge named ${forge.name} already exists (${where}). ${fix}`, 2);
}

export interface ResumeOptions {
  /** The dollars allowed on top of those spent. */
  budget?: number;
  stepMinutes?: number;
}

/** Goes on from the last finished step. */
export async function resumeForge(
  forge: Forge,
  options: ResumeOptions,
  listener: ProgressListener,
): Promise<LoadedForge> {
  const { budget: more, stepMinutes } = options;
  // A file that cannot be resumed is refused before the lock makes a folder for it.
  const loaded = loadForge(forge);
  if (loaded.state.outcome && !isCutShort(loaded.state.outcome)) return loaded;
  return runUnderLock(forge, listener, async () => {
    const { seconds } = readState(forge);
    updateState(forge, (state) => {
      const { settings, journal, outcome } = state;
      // The time between a kill and this resume does not count as running time.
      state.seconds = seconds;
      if (outcome && !isCutShort(outcome)) return;
      settings.stepMinutes = stepMinutes ?? settings.stepMinutes;
      if (settings.budget !== undefined && (more !== undefined || outcome === "budget")) {
        state.allowance = more ?? state.allowance ?? settings.budget;
        settings.budget = state.cost + state.allowance;
      }
      // A checker that was missing at the start may be there now, and must be hidden too.
      if (settings.check && !state.begun) {
        settings.checkerFiles = checkerFiles(
          runnableCommand(settings.check, forge.root),
          taskText(settings),
          forge.root,
        );
      }
      for (const run of computePosition(state).ungraded) if (!existingWorkdir(forge, run)) delete journal.runs[run];
      Object.assign(state, { outcome: null, error: undefined });
    });
  });
}

/** Has `prepare` write the state, then runs the forge to its outcome. One process does so at a time. */
export async function runUnderLock(
  forge: Forge,
  listener: ProgressListener,
  prepare: () => Promise<void>,
): Promise<LoadedForge> {
  const release = tryLock(livePath(forge, RUNNER_LOCK));
  if (!release) throw new UserError(`${forge.name} is already running, as process ${runnerPid(forge)}.`);
  try {
    return await untilInterrupted(async (signal) => {
      await prepare();
      await run(forge, listener, signal);
      return cleanUp(forge);
    });
  } finally {
    release();
  }
}

async function run(forge: Forge, { onBegin, onProgress }: ProgressListener, signal: AbortSignal): Promise<void> {
  const state = readState(forge);
  if (state.outcome) return;
  const { agent, agentCommand } = state.settings;
  const backend = openBackend({ agent, agentCommand: agentCommand && runnableCommand(agentCommand, forge.root) });
  try {
    await backend?.check(forge.root);
    const passesUntouched = state.begun ? state.passesUntouched : await tryUntouched(forge, state, signal);
    onBegin(updateState(forge, (latest) => Object.assign(latest, { begun: true, passesUntouched })));
  } catch (error) {
    if (signal.aborted) return cutShort(forge, "stopped");
    if (isBug(error)) throw error;
    return cutShort(forge, "error", error);
  }
  if (backend) return runHeadless(forge, { backend, signal, onProgress });
  handoutsFor(forge).recall();
  forgetHost(forge);
  noteHost(forge, process.env);
}

/** Tries the setup and the checker before anything is spent. True if the checker passes with no work done. */
async function tryUntouched(forge: Forge, { settings }: State, signal: AbortSignal): Promise<boolean> {
  if (!settings.check && !settings.setup) return false;
  const job = { role: "execute" as const, run: "untouched", rules: [], input: settings.cases[0] };
  const workdir = await makeWorkdir(forge, settings, job, signal);
  const ended =
    settings.check && (await runChecker(forge, settings, { workdir, input: job.input, untouched: true, signal }));
  await releaseWorkdir(forge, settings, job.run);
  return ended ? readChecks(ended).every(({ ok }) => ok) : false;
}

/** Stops a forge, whichever process is running it. */
export async function stopForge(forge: Forge): Promise<void> {
  if (readState(forge).outcome) return;
  const runner = runnerPid(forge);
  if (runner !== undefined) endProcess(runner);
  const deadline = Date.now() + STOP_WAIT_MS;
  while (runnerPid(forge) !== undefined && Date.now() < deadline) await sleep(50);
  cutShort(forge, "stopped");
  await cleanUp(forge);
}
