import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";
import { queryGit } from "../../workspace/git/query.ts";

/** Why work cannot be saved whole. The message completes "Guard cannot save it for undo: …". */
export class Unsavable extends Error {}

/** Git's answer. Without one, nobody knows what is at stake. */
export function mustQuery(git: GitRepo, args: string[], workspace: Workspace, cwd?: string): string[] {
  const records = queryGit(git, args, workspace, cwd);
  if (!records) throw new Unsavable(`\`git ${args[0]}\` failed in ${cwd ?? git.top}`);
  return records;
}
