import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { CLIENTS } from "../../../clients/index.ts";
import { endedWith } from "../../../clients/protocol/headless.ts";
import { codeOf, UserError } from "../../../lib/errors.ts";
import { withLock } from "../../../lib/lock.ts";
import { runShell } from "../../../lib/process.ts";
import { readText } from "../../../lib/read.ts";
import { userCacheDir } from "../../../lib/user-folders.ts";
import { isWithin } from "../../../workspace/paths.ts";
import { markWorkdir } from "../../../workspace/workdir.ts";
import { HOST } from "../../steps/backend.ts";
import { INPUT } from "../intake/cases.ts";
import { foldersOf } from "../intake/given-cases.ts";
import type { Job } from "../loop/position.ts";
import { type Forge, livePath, MEMORY } from "../state/paths.ts";
import { runnableCommand } from "../state/portable.ts";
import { type ForgeSettings, stepLimit } from "../state/schema.ts";
import { commitCopy, copyProject } from "./copy-project.ts";
import { type Furnishing, furnish } from "./furnish.ts";
import { guardCopy } from "./guard.ts";
import { copyExactly, restoreCopy } from "./restore.ts";

const PREFIX = "rulesmith-forge-";
const TEMPLATE = "template";
const IDLE = "idle-";

/** The folder outside the project that holds this forge's workdirs, if there is one. */
function existingScratch(forge: Forge): string | undefined {
  const folder = readText(path.join(forge.live, "scratch"));
  return folder && path.basename(folder).startsWith(PREFIX) && fs.existsSync(folder) ? folder : undefined;
}

function ensureScratch(forge: Forge): string {
  return withLock(livePath(forge, "scratch.lock"), () => {
    const existing = existingScratch(forge);
    if (existing) return existing;
    const parent = isWithin(fs.realpathSync(os.tmpdir()), forge.root) ? userCacheDir(process.env) : os.tmpdir();
    fs.mkdirSync(parent, { recursive: true });
    const folder = path.resolve(fs.realpathSync(fs.mkdtempSync(path.join(parent, PREFIX))));
    fs.writeFileSync(livePath(forge, "scratch"), folder);
    return folder;
  });
}

/** A run's workdir, if it has been made ready and is still there. */
export function existingWorkdir(forge: Forge, run: string): string | undefined {
  const scratch = existingScratch(forge);
  const workdir = scratch && path.join(scratch, run);
  return workdir && fs.existsSync(readyMark(workdir)) && fs.existsSync(workdir) ? workdir : undefined;
}

/** A file that is written once a workdir is ready. Whatever changed later is the agent's work. */
export const readyMark = (workdir: string): string => `${workdir}.ready`;

/** What no workdir gets from the project. The installed skill is among it, or runs would follow two sets of rules. */
function leftOut({ name }: Forge, { cases, holdout, checkerFiles, hidden = [] }: ForgeSettings): string[] {
  const skills = CLIENTS.map(({ skillsFolder }) => path.join(skillsFolder, name));
  return [
    MEMORY,
    ...foldersOf([...cases, ...holdout]),
    ...checkerFiles,
    ...hidden,
    ...skills,
    ...(cases.length ? [INPUT] : []),
  ];
}

/** The project as it was when the forge began, so that every round starts from the same files. */
export async function ensureTemplate(forge: Forge, settings: ForgeSettings): Promise<string> {
  const template = path.join(ensureScratch(forge), TEMPLATE);
  if (fs.existsSync(template)) return template;
  const draft = fs.mkdtempSync(`${template}-`);
  copyProject(forge.root, draft, leftOut(forge, settings));
  guardCopy(forge.root, draft, settings);
  commitCopy(draft);
  markWorkdir(draft);
  try {
    fs.renameSync(draft, template);
  } catch (error) {
    // Another `forge next` may have made the template meanwhile.
    if (!fs.existsSync(template)) throw error;
    await remove([draft]);
  }
  return template;
}

/** Makes a job's workdir afresh. Only the jobs that have a shell get `--setup`. */
export async function makeWorkdir(
  forge: Forge,
  settings: ForgeSettings,
  job: Furnishing & Pick<Job, "run">,
  signal?: AbortSignal,
): Promise<string> {
  const template = await ensureTemplate(forge, settings);
  const workdir = path.join(path.dirname(template), job.run);
  await remove([readyMark(workdir), workdir]);
  signal?.throwIfAborted();
  if (!takeIdleWorkdir(workdir)) copyExactly(template, workdir);

  await furnish(forge, settings, job, workdir);
  if (settings.setup && job.role !== "criteria") {
    const env = { RULESMITH_PROJECT: forge.root };
    const options = { cwd: workdir, env, ...stepLimit(settings), signal };
    const ended = await runShell(runnableCommand(settings.setup, forge.root), options);
    if (ended.status !== 0)
      throw new UserError(`The setup \`${settings.setup}\` failed: ${ended.overran ?? endedWith(ended)}`);
  }
  fs.writeFileSync(readyMark(workdir), "");
  return workdir;
}

/** Takes over a workdir that was reset after use. Several processes may try at once, and only one rename succeeds. */
function takeIdleWorkdir(workdir: string): boolean {
  const scratch = path.dirname(workdir);
  for (const name of fs.readdirSync(scratch).filter((each) => each.startsWith(IDLE))) {
    try {
      fs.renameSync(path.join(scratch, name), workdir);
      return true;
    } catch (error) {
      if (codeOf(error) !== "ENOENT") throw error;
    }
  }
  return false;
}

/** Failing to tidy the temporary folder is no reason to fail a forge. */
async function remove(paths: string[]): Promise<void> {
  await Promise.allSettled(paths.map((each) => fs.promises.rm(each, { recursive: true, force: true })));
}

/** Resets a used workdir for a later job to take, or else removes it. */
export async function releaseWorkdir(forge: Forge, { agent }: ForgeSettings, run: string): Promise<void> {
  const workdir = existingWorkdir(forge, run);
  if (!workdir) return;
  fs.rmSync(readyMark(workdir), { force: true });
  // What a host's subagent started may still be running there.
  if (agent === HOST || !fs.lstatSync(workdir).isDirectory()) return remove([workdir]);
  const scratch = path.dirname(workdir);
  try {
    restoreCopy(path.join(scratch, TEMPLATE), workdir);
    fs.renameSync(workdir, path.join(scratch, IDLE + run));
  } catch {
    await remove([workdir]);
  }
}

/** Removes the template and every workdir, except the workdirs of the runs in `kept`. */
export async function clearScratch(forge: Forge, kept: string[]): Promise<void> {
  const scratch = existingScratch(forge);
  if (!scratch) return;
  const needed = kept.flatMap((run) => existingWorkdir(forge, run) ?? []).flatMap((each) => [each, readyMark(each)]);
  const entries = fs.readdirSync(scratch).map((entry) => path.join(scratch, entry));
  await remove(
    needed.length ? entries.filter((entry) => !needed.includes(entry)) : [scratch, livePath(forge, "scratch")],
  );
}
