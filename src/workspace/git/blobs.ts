import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";
import { runGit } from "./run.ts";

/** The bytes of each named blob, or undefined for one that git lacks, from one run of git. */
export function readBlobs(git: GitRepo, names: string[], workspace: Pick<Workspace, "env">): (Buffer | undefined)[] {
  if (names.length === 0) return [];
  const output = runGit(git, ["cat-file", "--batch"], { env: workspace.env, input: `${names.join("\n")}\n` });
  let position = 0;
  return names.map(() => {
    const start = output.indexOf("\n", position) + 1;
    const size = / blob (\d+)\n/.exec(output.toString("utf8", position, start))?.[1];
    position = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : output.subarray(start, position - 1);
  });
}
