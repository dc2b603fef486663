import type { GitRepo } from "../../core/git-repo.ts";
import type { Policy } from "../../core/policy.ts";
import type { Context } from "../../core/rule.ts";
import { matchesAny } from "../../lib/glob/match.ts";
import { defaultBranch } from "../../workspace/git/refs.ts";

export interface ProtectedBranches {
  patterns: string[];
  includes(branch: string): boolean;
}

/** The branches of a remote that no push may change. */
export function protectedOn(
  remote: string,
  git: GitRepo | undefined,
  { policy, workspace }: Context,
): ProtectedBranches {
  const byDefault =
    git && policy.protectsDefaultBranch
      ? (defaultBranch(git, remote, workspace) ?? defaultBranch(git, "origin", workspace))
      : undefined;
  return {
    patterns: [...policy.protectedBranches.map(({ text }) => text), ...(byDefault ? [byDefault] : [])],
    includes: (branch) => branch === byDefault || matchesAny(policy.protectedBranches, branch),
  };
}

/** The protected branches that the policy names outright, and not by a pattern. */
export const protectedNames = ({ protectedBranches }: Policy): string[] =>
  protectedBranches.map(({ text }) => text).filter((name) => /^[\w./-]+$/.test(name));
