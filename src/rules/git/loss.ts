import type { GitRepo } from "../../core/git-repo.ts";
import type { GitState } from "../../core/git-state.ts";
import type { Loss } from "../../core/loss.ts";
import type { Outcome } from "../../core/rule.ts";
import { isKnown } from "../../core/unknown.ts";

/** A question that falls away when nothing is lost, or when what is lost can be saved for `undo`. */
export function askUnlessSaved(
  { call, repo: git }: GitState,
  reason: string,
  lossesIn: (git: GitRepo) => Loss[],
): Outcome {
  if (git && isKnown(git.commonDir))
    return { verdict: "ask", reason, loss: { kind: "several", losses: lossesIn(git) } };
  if (!git && isKnown(call.cwd) && call.args.every(isKnown)) return "pass";
  return { verdict: "ask", reason: `${reason}, in a repository that Guard cannot work out` };
}
