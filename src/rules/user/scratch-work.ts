import type { Call } from "../../model/call.ts";
import type { Repo } from "../../model/repo.ts";
import { isKnown } from "../../model/unknown.ts";
import { stateAt } from "../git/line/index.ts";
import { predictPush, staysInScratch } from "../git/push.ts";
import { inScratchRepo, inScratchTree } from "../git/scratch.ts";

/** Git's other ways to publish, whose destinations Guard does not work out. */
const MAY_PUBLISH = ["subtree", "lfs", "svn", "p4", "send-email", "send-pack"];

/** A git command whose effects stay in throwaway repositories. Any other program may deploy or publish from one. */
export function isScratchWork(call: Call, repo: Repo): boolean {
  const { program, subcommand } = call;
  if (program !== "git" || !isKnown(subcommand) || MAY_PUBLISH.includes(subcommand)) return false;
  const state = stateAt(call, repo);
  if (!state.git || !inScratchTree(state)) return false;
  return subcommand === "push" ? staysInScratch(state, predictPush(state)) : inScratchRepo(state);
}
