import type { GitRepo } from "../../model/git-repo.ts";
import type { Repo } from "../../model/repo.ts";
import { queryGit } from "../../repo/git/query.ts";

/** Why work cannot be saved whole. The message completes "Guard cannot save it for undo: …". */
export class Unsavable extends Error {}

/** Git's answer. Without one, nobody knows what is at stake. */
export function mustQuery(git: GitRepo, args: string[], repo: Repo, cwd?: string): string[] {
  const records = queryGit(git, args, repo, cwd);
  if (!records) throw new Unsavable(`\`git ${args[0]}\` failed in ${cwd ?? git.top}`);
  return records;
}
