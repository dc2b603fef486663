// Git for commands, where a failure is the user's to hear about. Rules use `queryGit`.
import { spawnSync } from "node:child_process";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";
import { UserError } from "../../lib/errors.ts";

export function mustRun({ top, options }: GitRepo, args: string[], { env }: Workspace, input = ""): Buffer {
  const run = spawnSync("git", [...options, ...args], { cwd: top, env, input, maxBuffer: 1 << 30 });
  if (run.status === 0) return run.stdout;
  const cause = run.stderr?.toString().trim() || run.error?.message || `it ended with ${run.signal ?? run.status}`;
  throw new UserError(`\`git ${args[0]}\` failed in ${top}: ${cause}\nFix that, then try again.`);
}

/** The bytes of each named blob, or undefined for one that git lacks, from one run of git. */
export function readBlobs(git: GitRepo, names: string[], workspace: Workspace): (Buffer | undefined)[] {
  if (names.length === 0) return [];
  const output = mustRun(git, ["cat-file", "--batch"], workspace, `${names.join("\n")}\n`);
  let position = 0;
  return names.map(() => {
    const start = output.indexOf("\n", position) + 1;
    const size = / blob (\d+)\n/.exec(output.toString("utf8", position, start))?.[1];
    position = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : output.subarray(start, position - 1);
  });
}
