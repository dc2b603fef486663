import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../../lib/errors.ts";
import { EXPECTED, INPUT } from "../intake/cases.ts";
import { SKILL } from "../loop/bundle.ts";
import type { Job } from "../loop/position.ts";
import { writeSkillFiles } from "../skill/files.ts";
import { type Forge, outputFolder } from "../state/paths.ts";
import type { Case, ForgeSettings } from "../state/schema.ts";

/** Where `criteria` and `revise` find the training cases. */
export const CASES = "forge-cases";
/** Stands for a case's name in a forge that has no cases. */
export const NO_CASE = "run";

export type Furnishing = Pick<Job, "role" | "rules" | "input" | "shown">;

async function copyInto(source: string, target: string): Promise<void> {
  const stats = fs.statSync(source, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`The case ${source} has gone. Put it back.`);
  fs.rmSync(target, { recursive: true, force: true });
  const copy = stats.isDirectory() ? target : path.join(target, path.basename(source));
  await fs.promises.cp(source, copy, { recursive: true, dereference: true });
}

const copyInput = (root: string, { path: entry, isExample }: Case, folder: string): Promise<void> =>
  copyInto(path.resolve(root, entry, isExample ? INPUT : ""), path.join(folder, INPUT));

/** Adds an example's expected files. A run's workdir gets them only once its executor has finished. */
export async function copyExpected(root: string, example: Case | undefined, folder: string): Promise<void> {
  if (example?.isExample) await copyInto(path.resolve(root, example.path, EXPECTED), path.join(folder, EXPECTED));
}

/** Puts into a fresh workdir what its job may see. No sealed case reaches any but its own run. */
export async function furnish(forge: Forge, { cases }: ForgeSettings, job: Furnishing, workdir: string): Promise<void> {
  if (job.input) await copyInput(forge.root, job.input, workdir);
  writeSkillFiles(path.join(workdir, SKILL), job.rules);
  if (job.role === "execute") return;
  for (const each of cases) {
    await copyInput(forge.root, each, path.join(workdir, CASES, each.name));
    await copyExpected(forge.root, each, path.join(workdir, CASES, each.name));
  }
  for (const { id, input = NO_CASE } of job.shown ?? []) {
    const output = outputFolder(forge, id);
    if (fs.existsSync(output)) await copyInto(output, path.join(workdir, CASES, input, "output"));
  }
}
