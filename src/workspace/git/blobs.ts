import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";
import { withoutBom } from "../../lib/text-file.ts";
import { GIT_TIMEOUT_MS, runGit, unlessRefused } from "./run.ts";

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

/** A file's text in git's HEAD. Git is asked in `folder`, which must exist and lie above the file. */
export function committedText(
  file: string,
  { env }: Pick<Workspace, "env">,
  folder = path.dirname(file),
): string | undefined {
  const args = ["cat-file", "blob", `HEAD:./${path.relative(folder, file)}`];
  const blob = unlessRefused(() => runGit(folder, args, { env, timeoutMs: GIT_TIMEOUT_MS }));
  return blob && withoutBom(blob.toString());
}
