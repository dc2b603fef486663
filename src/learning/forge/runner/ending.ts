import fs from "node:fs";
import { codeOf, messageOf, UserError } from "../../../lib/errors.ts";
import { clipMiddle } from "../../../lib/text.ts";
import { HOST } from "../../steps/backend.ts";
import { type Forge, HOSTING, livePath } from "../state/paths.ts";
import { relativeText } from "../state/portable.ts";
import { isCutShort, type Outcome } from "../state/schema.ts";
import { readStanding, type Standing, updateState } from "../state/store.ts";
import { clearScratch } from "../workdir/pool.ts";

const WORKSPACE_PATH = /[^\s'"`(]*\/rulesmith-forge-\w+(?:\/[\w-]+)?/g;

/** Neither bad input nor a refusal by the system, so the person should see it as the crash that it is. */
export const isBug = (error: unknown): boolean => !(error instanceof UserError) && !codeOf(error);

/** Ends a forge before its time, unless it has ended already. */
export function cutShort(forge: Forge, outcome: Outcome, error?: unknown): void {
  updateState(forge, (state) => {
    if (state.outcome) return;
    state.outcome = outcome;
    if (error === undefined) return;
    const message = clipMiddle(messageOf(error), 4000).replace(WORKSPACE_PATH, ".");
    state.error = relativeText(message, [forge.root]);
  });
}

/** Clears away an ended forge's workspaces, but for those that `resume` would still use. */
export async function tidy(forge: Forge): Promise<Standing> {
  const standing = readStanding(forge);
  const { state, position } = standing;
  if (isCutShort(state.outcome)) {
    // Subagents may still be at work when a forge is stopped, and their replies are still taken.
    const out = state.settings.agent === HOST ? position.jobs.map(({ run }) => run) : [];
    await clearScratch(forge, [...position.ungraded, ...out]);
  } else if (state.outcome) {
    await clearScratch(forge, []);
    fs.rmSync(livePath(forge, HOSTING), { recursive: true, force: true });
  }
  return standing;
}
