import path from "node:path";
import type { UserRule } from "../../core/policy.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isInFileSet } from "../../policy/user-rules/conditions.ts";
import { globsOf } from "../../policy/user-rules/unless.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";

/** Says so if a gate's `since_change_of` matches no file. A mistyped glob would let one pass count for ever. */
export function unwatchedNote({ unless }: UserRule, workspace: Workspace): string | undefined {
  const { root } = workspace;
  const watched = unless?.sinceChangeOf;
  const repo = watched && findGitRepo(root, workspace);
  if (!watched || !repo) return undefined;
  const files = workspace.git(repo, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], root);
  if (files.some((file) => isInFileSet(watched, path.join(root, file), workspace))) return undefined;
  return `\`since_change_of\` (${globsOf(watched)}) matches no file that git sees, so one successful run would count for good`;
}
