import type { Call } from "../../core/call.ts";
import type { Outcome } from "../../core/rule.ts";

/** Git failed or ran out of time, so the files that the call would take are not known. */
export const unanswered = ({ subcommand }: Call): Outcome => ({
  verdict: "ask",
  reason: `git did not say which files \`git ${subcommand}\` would take, so a secret may be among them`,
  instead: "See that `git status` works here and that the paths lie in the repository, then try again.",
});
