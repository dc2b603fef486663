import { isPush, predictPush, staysInScratch } from "../../analysis/git/push.ts";
import { defineRule } from "../../core/rule.ts";
import { protectedNames } from "./protected.ts";

export const forcePush = defineRule({
  id: "git/force-push",
  summary: "A forced push can erase commits that others have pushed.",
  instead: "On a branch of your own, use `git push --force-with-lease`, which refuses when someone else has pushed.",
  programs: ["git"],
  staticDeny: (policy) =>
    ["--force", "-f"].flatMap((flag) => [
      `git push ${flag}`,
      ...protectedNames(policy).map((branch) => `git push ${flag} origin ${branch}`),
    ]),
  essential: true,
  examples: {
    denies: ["git push --force", "git push -uf origin feature", "git push origin +feature", "git push --mirror backup"],
    passes: ["git push --force-with-lease", "git push --force --dry-run", "git push origin fix/drop-f-flag"],
  },
  check(call) {
    if (!isPush(call)) return "pass";
    const state = call.git;
    const push = predictPush(state);
    if (!push.forced || staysInScratch(state, push)) return "pass";
    return { verdict: "deny", reason: "This `git push` is forced, so it can erase commits that others have pushed" };
  },
});
