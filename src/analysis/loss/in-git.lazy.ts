import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Context } from "../../core/rule.ts";
import { statOf } from "../../lib/file-names.ts";
import { isSecret } from "../secret-files.ts";
import { pathInWords } from "../wording.ts";
import { SECRET, whyNotSaved } from "./limits.ts";
import type { Stake } from "./stake.lazy.ts";

export type GitStake = Pick<Stake, "isWork" | "unsaved">;

const NOTHING_AT_STAKE: GitStake = { isWork: false };

/** The uncommitted changes that `git status` shows with these arguments. */
export function changesAtStake(git: GitRepo, cwd: string, args: string[], context: Context): GitStake {
  const { workspace } = context;
  // A repository or a folder that the line has yet to make holds no work.
  if (!workspace.kindOf(git.gitDir) || !workspace.kindOf(cwd)) return NOTHING_AT_STAKE;
  const changed = workspace.git(git, ["status", "--porcelain", "-z", "--no-renames", ...args], cwd);
  const problems = changed.flatMap((record) => {
    const file = path.join(git.top, record.slice(3));
    const stats = statOf(file);
    const why = stats?.isFile() && whyNotSaved(file, stats, context);
    return why ? `${pathInWords(file, workspace)} is ${why}` : [];
  });
  return { isWork: changed.length > 0, unsaved: problems[0] };
}

/** The commits that `git log` lists with these arguments. */
export function commitsAtStake(git: GitRepo, range: string[], context: Context): GitStake {
  const { workspace } = context;
  if (!workspace.kindOf(git.gitDir)) return NOTHING_AT_STAKE;
  const log = ["log", "-z", "--format=tformat:/", "--no-show-signature", "--name-only", "--root", "-c"];
  const names = workspace.git(git, [...log, "--ignore-missing", ...range, "--"]).map((name) => name.trim());
  const secret = names.find((name) => name && name !== "/" && isSecret(path.join(git.top, name), context));
  return { isWork: names.length > 0, unsaved: secret && `it includes ${secret}, ${SECRET}` };
}
