import fs from "node:fs";
import { codeOf, messageOf, UserError } from "../model/errors.ts";
import { type Forge, HOSTING, livePath } from "./places.ts";
import { relativeText } from "./portable.ts";
import { isCutShort, type Outcome } from "./state.ts";
import { type Standing, updateState } from "./store.ts";
import { clearScratch } from "./workspace.ts";

const WORKSPACE_PATH = /[^\s'"`(]*\/rulesmith-forge-\w+(?:\/[\w-]+)?/g;

/** Neither bad input nor a refusal by the system, so the person should see it as the crash that it is. */
export const isBug = (error: unknown): boolean => !(error instanceof UserError) && !codeOf(error);

/** Ends a forge before its time, unless it has ended already. */
export function cutShort(forge: Forge, outcome: Outcome, error?: unknown): Standing {
  return updateState(forge, (state) => {
    if (state.outcome) return;
    state.outcome = outcome;
    if (error === undefined) return;
    const message = messageOf(error).replace(WORKSPACE_PATH, ".");
    state.error = relativeText(message, [forge.root]);
  });
}

/** Clears away an ended forge's workspaces, but for those that `resume` would still grade. */
export async function tidy(forge: Forge, { state, position }: Standing, alsoKept: string[] = []): Promise<void> {
  if (!state.outcome) return;
  if (isCutShort(state.outcome)) return clearScratch(forge, [...position.ungraded, ...alsoKept]);
  await clearScratch(forge, []);
  fs.rmSync(livePath(forge, HOSTING), { recursive: true, force: true });
}
