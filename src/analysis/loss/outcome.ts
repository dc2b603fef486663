import type { Outcome } from "../../core/rule.ts";
import type { GitStake } from "./in-git.lazy.ts";

export const cannotSave = (reason: string, cause: string): string =>
  `${reason}, and Guard cannot save it for undo: ${cause}`;

/** Passes when nothing would be lost, and asks when a checkpoint of `folder` would not hold it all. */
export function askUnlessSaved(reason: string, folder: string, ...stakes: GitStake[]): Outcome {
  const unsaved = stakes.find((stake) => stake.unsaved)?.unsaved;
  if (unsaved) return { verdict: "ask", reason: cannotSave(reason, unsaved) };
  return stakes.some(({ isWork }) => isWork) ? { verdict: "ask", reason, savedIn: folder } : "pass";
}
