import { isPush, predictPush, staysInScratch } from "../../analysis/git/push.ts";
import { defineRule, type Outcome } from "../../core/rule.ts";
import { isKnown, UNKNOWN } from "../../core/unknown.ts";
import { deployOf } from "../deploy/deploys.ts";
import { protectedNames, protectedOn } from "./protected.ts";

const UNKNOWN_DESTINATION: Outcome = {
  verdict: "ask",
  reason: "Guard cannot tell which branch `git push` would update, and it may be a protected one",
  instead: "Name the branch in plain words: git push origin <branch>",
};

export const protectedPush = defineRule({
  id: "git/protected-push",
  summary: "A push must not update or delete a protected branch.",
  instead:
    "Push a branch instead: git switch -c <name> && git push -u origin HEAD\n" +
    "If the user wants this very push, they can run it in their own terminal.",
  tightenedBy: "protectedBranches",
  exceptBy: ["like"],
  programs: ["git"],
  staticDeny: (policy) =>
    protectedNames(policy)
      .flatMap((branch) => [branch, `HEAD:${branch}`])
      .flatMap((ref) => [`git push origin ${ref}`, `git push -u origin ${ref}`]),
  examples: {
    denies: [
      "git push origin main",
      "git push origin HEAD:refs/heads/master",
      "git push origin --delete main",
      "git push --all",
      "git switch main && git push",
      { command: "git push", branch: "main" },
    ],
    asks: ['git push origin "$BRANCH"'],
    passes: [
      "git push -u origin HEAD",
      "git push origin fix/main-menu",
      "git push --dry-run origin main",
      "git push origin --delete old-topic",
      'git push origin "v$VERSION"',
      { command: "git push --tags", branch: "main" },
      { command: "git switch -c fix && git push -u origin HEAD", branch: "main" },
    ],
  },
  check(call, context) {
    if (!isPush(call)) return "pass";
    const state = call.git;
    const push = predictPush(state);
    // A push to a host such as Heroku is a deploy, which the deploy pack judges.
    const deploy = deployOf(call, context);
    if ((deploy && deploy.target !== "production") || staysInScratch(state, push)) return "pass";

    const guarded = protectedOn(push.remote, state.repo, context);
    const hits = push.targets.filter(({ branch }) => isKnown(branch) && guarded.includes(branch));
    const [hit] = hits;
    if (hit) {
      const reason = `\`git push\` would ${hit.deletes ? "delete" : "update"} ${hit.branch}, a protected branch`;
      const isForced = push.forced || call.has("--force-with-lease");
      const isOrdinary = !isForced && hits.every(({ branch, deletes }) => branch === hit.branch && !deletes);
      return { verdict: "deny", reason, ...(isOrdinary && { like: `git push ${push.remote} ${hit.branch}` }) };
    }
    const unsure = push.targets.some(
      ({ branch }) => !isKnown(branch) && guarded.patterns.some((each) => mayMatch(branch, each)),
    );
    return unsure ? UNKNOWN_DESTINATION : "pass";
  },
});

/** Whether the known start and end of a name leave room for it to match a pattern. */
function mayMatch(name: string, pattern: string): boolean {
  const known = name.split(UNKNOWN);
  const fixed = pattern.split(/[*?[{(!].*[*?\]})]|[*?!]/);
  const [start = "", end = ""] = [known[0], known.at(-1)];
  if (fixed.length === 1)
    return known.every((part) => pattern.includes(part)) && pattern.startsWith(start) && pattern.endsWith(end);
  const [fixedStart = "", fixedEnd = ""] = [fixed[0], fixed.at(-1)];
  return (
    (start.startsWith(fixedStart) || fixedStart.startsWith(start)) && (end.endsWith(fixedEnd) || fixedEnd.endsWith(end))
  );
}
