import type { GitStake } from "../../analysis/loss/in-git.lazy.ts";
import { askUnlessSaved } from "../../analysis/loss/outcome.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { GitState } from "../../core/git-state.ts";
import type { Outcome } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";

/** The outcome for a git call that discards local work. A checkpoint can be taken only of a repository that is known. */
export function judgeLoss(
  { call, repo: git }: GitState,
  reason: string,
  stakesIn: (git: GitRepo) => GitStake[],
): Outcome {
  if (git && isKnown(git.commonDir)) return askUnlessSaved(reason, git.top, ...stakesIn(git));
  if (!git && isKnown(call.cwd) && call.args.every(isKnown)) return "pass";
  return { verdict: "ask", reason: `${reason}, in a repository that Guard cannot work out` };
}
