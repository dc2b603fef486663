import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../../lib/errors.ts";
import { holderOf, tryLock } from "../../../lib/lock.ts";
import { projectPath } from "../../../workspace/paths.ts";
import { openBackend } from "../../steps/backend.ts";
import { untilInterrupted } from "../../steps/process.ts";
import { checkerFiles } from "../check/files.ts";
import { runChecker } from "../check/run.ts";
import { checksOf } from "../check/tap.ts";
import { forgetHost, noteHost } from "../hold.ts";
import { replay } from "../loop/position.ts";
import { type Forge, livePath } from "../state/paths.ts";
import { restored } from "../state/portable.ts";
import { isCutShort, type Settings, type State, taskText } from "../state/schema.ts";
import { readState, readStateFile, type Standing, updateState, withStateLock, writeState } from "../state/store.ts";
import { clearScratch, makeWorkspace, releaseWorkspace, workspaceOf } from "../workdir/pool.ts";
import { cutShort, isBug, tidy } from "./ending.ts";
import { type Driving, drive } from "./headless.ts";
import { deskOf } from "./hosted.ts";

const RUNNER_LOCK = "runner.lock";
const STOP_WAIT_MS = 20_000;

export interface Watcher extends Pick<Driving, "onProgress"> {
  /** The checks before any spending have passed. */
  onBegin(standing: Standing): void;
}

/** The id of the process that is running a forge, if one is. */
export const runnerOf = ({ live }: Forge): number | undefined => holderOf(path.join(live, RUNNER_LOCK));

/** Runs a new forge to its outcome. A hosted one is only made ready. */
export function startForge(forge: Forge, settings: Settings, watcher: Watcher): Promise<Standing> {
  refuseSecond(forge);
  return runAlone(forge, watcher, async () => {
    await clearScratch(forge, []);
    const now = new Date().toISOString();
    const journal = { revisions: {}, runs: {} };
    withStateLock(forge, () => {
      refuseSecond(forge);
      writeState(forge, { outcome: null, started: now, updated: now, seconds: 0, cost: 0, settings, journal });
    });
  });
}

/** One that failed its first checks never began, so the fixed command may take its name. */
function refuseSecond(forge: Forge): void {
  const exists = fs.existsSync(forge.stateFile);
  const state = exists ? readStateFile(forge).state : undefined;
  if (state?.outcome === "error" && !state.begun) return;
  const kept = fs.existsSync(forge.folder) ? fs.readdirSync(forge.folder) : [];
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
export function resumeForge(forge: Forge, options: ResumeOptions, watcher: Watcher): Promise<Standing> {
  const { budget: more, stepMinutes } = options;
  // A file that cannot be resumed is refused before the lock makes a folder for it.
  readState(forge);
  return runAlone(forge, watcher, async () => {
    const { seconds } = readState(forge);
    updateState(forge, (state) => {
      const { settings, journal, outcome } = state;
      // The time that it lay killed is not time that it ran.
      state.seconds = seconds;
      if (outcome && !isCutShort(outcome)) return;
      settings.stepMinutes = stepMinutes ?? settings.stepMinutes;
      if (settings.budget !== undefined && (more !== undefined || outcome === "budget")) {
        state.allowance = more ?? state.allowance ?? settings.budget;
        settings.budget = state.cost + state.allowance;
      }
      // A checker that was missing at the start may be there now, and must be hidden too.
      if (settings.check && !state.begun) {
        settings.checkerFiles = checkerFiles(restored(settings.check, forge.root), taskText(settings), forge.root);
      }
      for (const run of replay(state).ungraded) if (!workspaceOf(forge, run)) delete journal.runs[run];
      Object.assign(state, { outcome: null, error: undefined });
    });
  });
}

async function runAlone(forge: Forge, watcher: Watcher, prepare: () => Promise<void>): Promise<Standing> {
  const release = tryLock(livePath(forge, RUNNER_LOCK));
  if (!release) throw new UserError(`${forge.name} is already running, as process ${runnerOf(forge)}.`);
  try {
    return await untilInterrupted(async (signal) => {
      await prepare();
      await run(forge, watcher, signal);
      return tidy(forge);
    });
  } finally {
    release();
  }
}

async function run(forge: Forge, { onBegin, onProgress }: Watcher, signal: AbortSignal): Promise<void> {
  const state = readState(forge);
  if (state.outcome) return;
  const { agent, agentCommand } = state.settings;
  const backend = openBackend({ agent, agentCommand: agentCommand && restored(agentCommand, forge.root) });
  try {
    await backend?.check(forge.root);
    const passesUntouched = state.begun ? state.passesUntouched : await tryUntouched(forge, state, signal);
    onBegin(updateState(forge, (latest) => Object.assign(latest, { begun: true, passesUntouched })));
  } catch (error) {
    if (signal.aborted) return cutShort(forge, "stopped");
    if (isBug(error)) throw error;
    return cutShort(forge, "error", error);
  }
  if (backend) return drive(forge, { backend, signal, onProgress });
  deskOf(forge).recall();
  forgetHost(forge);
  noteHost(forge, process.env);
}

/** Tries the setup and the checker before anything is spent. True if the checker passes with no work done. */
async function tryUntouched(forge: Forge, { settings }: State, signal: AbortSignal): Promise<boolean> {
  if (!settings.check && !settings.setup) return false;
  const job = { role: "execute", run: "untouched", input: settings.cases?.names[0] } as const;
  const workspace = await makeWorkspace(forge, settings, job, signal);
  const ended =
    settings.check && (await runChecker(forge, settings, { workspace, input: job.input, untouched: true, signal }));
  await releaseWorkspace(forge, settings, job.run);
  return ended ? checksOf(ended).every(({ ok }) => ok) : false;
}

/** Stops a forge, whichever process is running it. */
export async function stopForge(forge: Forge): Promise<void> {
  if (readState(forge).outcome) return;
  const runner = runnerOf(forge);
  if (runner !== undefined) process.kill(runner, "SIGTERM");
  const deadline = Date.now() + STOP_WAIT_MS;
  while (runnerOf(forge) !== undefined && Date.now() < deadline) await sleep(50);
  cutShort(forge, "stopped");
  await tidy(forge);
}
