import type { GitRepo } from "../../model/git-repo.ts";
import { matchesAny } from "../../model/policy.ts";
import type { Context } from "../../model/rule.ts";
import { defaultBranch } from "../../repo/git/refs.ts";

export interface ProtectedBranches {
  patterns: string[];
  includes(branch: string): boolean;
}

/** The branches of a remote that no push may change. */
export function protectedOn(remote: string, git: GitRepo | undefined, { policy, repo }: Context): ProtectedBranches {
  const byDefault =
    git && policy.protectsDefaultBranch
      ? (defaultBranch(git, remote, repo) ?? defaultBranch(git, "origin", repo))
      : undefined;
  return {
    patterns: [...policy.protectedBranches.map(({ text }) => text), ...(byDefault ? [byDefault] : [])],
    includes: (branch) => branch === byDefault || matchesAny(policy.protectedBranches, branch),
  };
}
