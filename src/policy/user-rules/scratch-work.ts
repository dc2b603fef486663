import { predictPush, staysInScratch } from "../../analysis/git/push.ts";
import { inScratchRepo, inScratchTree } from "../../analysis/git/scratch.ts";
import type { Call } from "../../core/call.ts";
import { isKnown } from "../../core/unknown.ts";

/** Git's other ways to publish, whose destinations Guard does not work out. */
const MAY_PUBLISH = ["subtree", "lfs", "svn", "p4", "send-email", "send-pack"];

/** A git command whose effects stay in throwaway repositories. Any other program may deploy or publish from one. */
export function isScratchWork(call: Call): boolean {
  const { program, subcommand } = call;
  if (program !== "git" || !isKnown(subcommand) || MAY_PUBLISH.includes(subcommand)) return false;
  const state = call.git;
  if (!state.repo || !inScratchTree(state)) return false;
  return subcommand === "push" ? staysInScratch(state, predictPush(state)) : inScratchRepo(state);
}
