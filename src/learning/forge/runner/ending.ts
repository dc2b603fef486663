import fs from "node:fs";
import { codeOf, messageOf, UserError } from "../../../lib/errors.ts";
import { clipMiddle } from "../../../lib/text.ts";
import { HOST } from "../../steps/backend.ts";
import { type Forge, HOSTING, livePath } from "../state/paths.ts";
import { relativeText } from "../state/portable.ts";
import { type ForgeOutcome, isCutShort } from "../state/schema.ts";
import { type LoadedForge, loadForge, updateState } from "../state/store.ts";
import { clearScratch } from "../workdir/pool.ts";

const WORKDIR_PATH = /[^\s'"`(]*\/rulesmith-forge-\w+(?:\/[\w-]+)?/g;

/** An error that is neither bad input nor a system error is a bug, and is shown as a crash. */
export const isBug = (error: unknown): boolean => !(error instanceof UserError) && !codeOf(error);

/** Ends a forge early, unless it has ended already. */
export function cutShort(forge: Forge, outcome: ForgeOutcome, error?: unknown): void {
  updateState(forge, (state) => {
    if (state.outcome) return;
    state.outcome = outcome;
    if (error === undefined) return;
    const message = clipMiddle(messageOf(error), 4000).replace(WORKDIR_PATH, ".");
    state.error = relativeText(message, [forge.root]);
  });
}

/** Removes an ended forge's workdirs, except those that `resume` would still use. */
export async function cleanUp(forge: Forge): Promise<LoadedForge> {
  const loaded = loadForge(forge);
  const { state, position } = loaded;
  if (isCutShort(state.outcome)) {
    // Subagents may still be at work when a forge is stopped, and their replies are still taken.
    const out = state.settings.agent === HOST ? position.jobs.map(({ run }) => run) : [];
    await clearScratch(forge, [...position.ungraded, ...out]);
  } else if (state.outcome) {
    await clearScratch(forge, []);
    fs.rmSync(livePath(forge, HOSTING), { recursive: true, force: true });
  }
  return loaded;
}
