import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../../lib/errors.ts";
import { type ImproveOptions, improvementOf, type VerifyOptions, verificationState } from "../intake/follow-up.ts";
import { deliveryHash } from "../skill/delivered.ts";
import { EARLIER, type Forge, livePath, RUNS, verificationOf } from "../state/paths.ts";
import { isCutShort } from "../state/schema.ts";
import { type LoadedForge, loadForge, withStateLock, writeState } from "../state/store.ts";
import { clearScratch } from "../workdir/pool.ts";
import { type ProgressListener, runnerPid, runUnderLock } from "./lifecycle.ts";

function loadEnded(forge: Forge): LoadedForge {
  const loaded = loadForge(forge);
  if (loaded.state.outcome) return loaded;
  const command = (verb: string): string => `\`rulesmith forge ${verb} ${forge.name}\``;
  throw new UserError(
    `${forge.name} has not ended. Finish it with ${command("resume")}, or end it with ${command("stop")}.`,
    2,
  );
}

/** Goes on from a forge's delivered rules. `cwd` is where the person typed the command. */
export function improveForge(
  forge: Forge,
  options: ImproveOptions,
  cwd: string,
  listener: ProgressListener,
): Promise<LoadedForge> {
  const verification = verificationOf(forge);
  loadEnded(forge);
  return runUnderLock(forge, listener, async () => {
    const verifier = runnerPid(verification);
    if (verifier) throw new UserError(`${forge.name} is being verified, by process ${verifier}. Let that finish.`);
    const state = improvementOf(forge, loadEnded(forge), options, cwd);
    await Promise.all([clearScratch(forge, []), clearScratch(verification, [])]);
    fs.rmSync(verification.folder, { recursive: true, force: true });
    withStateLock(forge, () => {
      // The old result is copied before the new state replaces it, so a kill at any point leaves one of them whole.
      const entries = keepEarlier(forge, state.settings.from?.generation ?? 1);
      writeState(forge, { ...state, delivered: deliveryHash(forge) });
      for (const name of entries.filter((each) => each === RUNS || each.startsWith("rules-v")))
        fs.rmSync(path.join(forge.folder, name), { recursive: true, force: true });
    });
  });
}

/** Copies a forge's result to `earlier/N/`, and names what it copied. */
function keepEarlier({ folder, stateFile }: Forge, generation: number): string[] {
  const target = path.join(folder, EARLIER, `${generation}`);
  const entries = fs.readdirSync(folder).filter((name) => name !== EARLIER && !name.startsWith("."));
  for (const name of entries) fs.cpSync(path.join(folder, name), path.join(target, name), { recursive: true });
  fs.cpSync(stateFile, path.join(target, path.basename(stateFile)));
  return entries;
}

/** Runs a forge's delivered rules once on each case. */
export function verifyForge(
  forge: Forge,
  options: VerifyOptions,
  cwd: string,
  listener: ProgressListener,
): Promise<LoadedForge> {
  const loaded = loadEnded(forge);
  if (isCutShort(loaded.state.outcome))
    throw new UserError(`${forge.name} was cut short. Finish it first: rulesmith forge resume ${forge.name}`, 2);
  const state = verificationState(forge, loaded, options, cwd);
  const verification = verificationOf(forge);
  // This makes the live folder with its ignore file, which a fresh clone lacks.
  livePath(forge, "");
  return runUnderLock(verification, listener, async () => {
    await clearScratch(verification, []);
    fs.rmSync(path.join(verification.folder, RUNS), { recursive: true, force: true });
    withStateLock(verification, () => writeState(verification, state));
  });
}
