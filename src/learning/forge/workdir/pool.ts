import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { endedWith } from "../../../clients/protocol/headless.ts";
import { codeOf, UserError } from "../../../lib/errors.ts";
import { withLock } from "../../../lib/lock.ts";
import { readText } from "../../../lib/read.ts";
import { userCacheDir } from "../../../lib/user-folders.ts";
import { isWithin } from "../../../workspace/paths.ts";
import { HOST } from "../../steps/backend.ts";
import { runProcess, runShell } from "../../steps/process.ts";
import type { Job } from "../loop/position.ts";
import { type Forge, livePath, MEMORY } from "../state/paths.ts";
import { restored } from "../state/portable.ts";
import { type Settings, stepLimit } from "../state/schema.ts";
import { commitCopy, copyProject } from "./copy-project.ts";
import { guardWorkspace } from "./guard.ts";
import { restoreCopy } from "./restore.ts";

const PREFIX = "rulesmith-forge-";
const TEMPLATE = "template";
const SPARE = "spare-";
const INPUT = "input";
const COPY_LIMIT_MS = 600_000;

/** The folder outside the project that holds this forge's workspaces, if there is one. */
function existingScratch(forge: Forge): string | undefined {
  const folder = readText(path.join(forge.live, "scratch"));
  return folder && path.basename(folder).startsWith(PREFIX) && fs.existsSync(folder) ? folder : undefined;
}

function scratchOf(forge: Forge): string {
  return withLock(livePath(forge, "scratch.lock"), () => {
    const existing = existingScratch(forge);
    if (existing) return existing;
    const parent = isWithin(fs.realpathSync(os.tmpdir()), forge.root) ? userCacheDir(process.env) : os.tmpdir();
    fs.mkdirSync(parent, { recursive: true });
    const folder = fs.realpathSync(fs.mkdtempSync(path.join(parent, PREFIX)));
    fs.writeFileSync(livePath(forge, "scratch"), folder);
    return folder;
  });
}

/** A run's workspace, if it has been made ready and is still there. */
export function workspaceOf(forge: Forge, run: string): string | undefined {
  const scratch = existingScratch(forge);
  const workspace = scratch && path.join(scratch, run);
  return workspace && fs.existsSync(readyMark(workspace)) && fs.existsSync(workspace) ? workspace : undefined;
}

/** Written once a workspace is ready. Whatever changed after it is the agent's work. */
export const readyMark = (workspace: string): string => `${workspace}.ready`;

/** The project as it was when the forge began, so that every round starts from the same files. */
export async function templateOf(forge: Forge, settings: Settings): Promise<string> {
  const template = path.join(scratchOf(forge), TEMPLATE);
  if (fs.existsSync(template)) return template;
  const draft = fs.mkdtempSync(`${template}-`);
  const inputs = [settings.cases, settings.holdout].flatMap((each) => each?.folder ?? []);
  copyProject(forge.root, draft, [MEMORY, ...inputs, ...settings.checkerFiles, ...(settings.cases ? [INPUT] : [])]);
  await guardWorkspace(forge.root, draft, settings);
  commitCopy(draft);
  try {
    fs.renameSync(draft, template);
  } catch (error) {
    // Another `forge next` may have made it meanwhile.
    if (!fs.existsSync(template)) throw error;
    await remove([draft]);
  }
  return template;
}

/** Makes a job's workspace afresh. Only an execution gets `--setup`. */
export async function makeWorkspace(
  forge: Forge,
  settings: Settings,
  job: Pick<Job, "role" | "run" | "input" | "sealed">,
  signal?: AbortSignal,
): Promise<string> {
  const template = await templateOf(forge, settings);
  const workspace = path.join(path.dirname(template), job.run);
  await remove([readyMark(workspace), workspace]);
  if (!takeSpare(workspace)) await copy("-RPp", template, workspace, signal);

  const inputs = job.sealed ? settings.holdout : settings.cases;
  if (inputs && job.input) await copyCase(path.resolve(forge.root, inputs.folder, job.input), workspace, signal);
  if (settings.setup && job.role === "execute") {
    const env = { RULESMITH_PROJECT: forge.root };
    const options = { cwd: workspace, env, ...stepLimit(settings), signal };
    const ended = await runShell(restored(settings.setup, forge.root), options);
    if (ended.status !== 0)
      throw new UserError(`The setup \`${settings.setup}\` failed: ${ended.overran ?? endedWith(ended)}`);
  }
  fs.writeFileSync(readyMark(workspace), "");
  return workspace;
}

/** Several processes may try at once, and a rename succeeds for one of them. */
function takeSpare(workspace: string): boolean {
  const scratch = path.dirname(workspace);
  for (const name of fs.readdirSync(scratch).filter((each) => each.startsWith(SPARE))) {
    try {
      fs.renameSync(path.join(scratch, name), workspace);
      return true;
    } catch (error) {
      if (codeOf(error) !== "ENOENT") throw error;
    }
  }
  return false;
}

/** By `cp`, which is quicker than Node at many files, and can be interrupted. */
async function copy(options: string, from: string, to: string, signal?: AbortSignal): Promise<void> {
  const copied = await runProcess(["cp", options, from, to], { cwd: "/", timeLimitMs: COPY_LIMIT_MS, signal });
  if (copied.status !== 0)
    throw new UserError(`Cannot copy ${from} for a workspace: ${copied.overran ?? endedWith(copied)}`);
}

async function copyCase(entry: string, workspace: string, signal?: AbortSignal): Promise<void> {
  const stats = fs.statSync(entry, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`The case ${entry} has gone. Put it back.`);
  const input = path.join(workspace, INPUT);
  fs.rmSync(input, { recursive: true, force: true });
  if (!stats.isDirectory()) fs.mkdirSync(input);
  await copy("-RL", entry, input, signal);
}

/** Failing to tidy the temporary folder is no reason to fail a forge. */
async function remove(paths: string[]): Promise<void> {
  const present = paths.filter((each) => fs.existsSync(each));
  if (present.length) await runProcess(["rm", "-rf", ...present], { cwd: "/", timeLimitMs: COPY_LIMIT_MS });
}

/** Turns a used workspace into a spare one for a later job, or else removes it. */
export async function releaseWorkspace(forge: Forge, { agent }: Settings, run: string): Promise<void> {
  const workspace = workspaceOf(forge, run);
  if (!workspace) return;
  fs.rmSync(readyMark(workspace), { force: true });
  // What a host's subagent started may still be running there.
  if (agent === HOST || !fs.lstatSync(workspace).isDirectory()) return remove([workspace]);
  const scratch = path.dirname(workspace);
  try {
    restoreCopy(path.join(scratch, TEMPLATE), workspace);
    fs.renameSync(workspace, path.join(scratch, SPARE + run));
  } catch {
    await remove([workspace]);
  }
}

/** Removes the template and every workspace but those of `kept`. */
export async function clearScratch(forge: Forge, kept: string[]): Promise<void> {
  const scratch = existingScratch(forge);
  if (!scratch) return;
  const spared = kept.flatMap((run) => workspaceOf(forge, run) ?? []).flatMap((each) => [each, readyMark(each)]);
  const entries = fs.readdirSync(scratch).map((entry) => path.join(scratch, entry));
  await remove(
    spared.length ? entries.filter((entry) => !spared.includes(entry)) : [scratch, livePath(forge, "scratch")],
  );
}
