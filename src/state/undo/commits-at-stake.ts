import path from "node:path";
import { isSecret } from "../../analysis/secret-files.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Loss } from "../../core/loss.ts";
import type { Context } from "../../core/rule.ts";
import { HEADS, hasRef, listRefs } from "../../workspace/git/refs.ts";
import { storeOf, type Work } from "./format.ts";
import { Unsavable } from "./unsavable.ts";

export function stashesAtStake({ git, first, last }: Loss & { kind: "stashes" }, context: Context): Work["stashes"] {
  if (!hasRef(git, "refs/stash", context.workspace)) return [];
  const log = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", "refs/stash", "--"];
  const stashes = context.workspace
    .git(storeOf(git), log)
    .slice(first, last === undefined ? undefined : last + 1)
    .map((line) => ({ commit: line.slice(0, line.indexOf(" ")), message: line.slice(line.indexOf(" ") + 1) }));
  const commits = stashes.map(({ commit }) => commit);
  if (commits.length > 0) refuseSecrets(git, [...commits, "--not", ...commits.map((id) => `${id}^`)], context);
  return stashes;
}

export function branchesAtStake({ git, names, gone }: Loss & { kind: "branches" }, context: Context): Work["branches"] {
  const { workspace } = context;
  const refs = (names?.map((name) => HEADS + name) ?? listRefs(git, HEADS, workspace)).filter((ref) =>
    hasRef(git, ref, workspace),
  );
  if (refs.length === 0) return [];
  const doomed = refs.map((ref) => ref.slice(HEADS.length));
  const tips = workspace.git(storeOf(git), ["rev-parse", ...refs]);
  // A remote's branch of the same name is no keeper: it is often deleted next.
  const keepers = [
    ...[...doomed, ...gone].map((name) => `--exclude=${name}`),
    "--branches",
    ...[...(names ?? []), ...gone].map((name) => `--exclude=*/${name}`),
    "--remotes",
    "--tags",
  ];
  const lost = unkept(git, tips, keepers, context);
  return tips.flatMap((commit, index) => (lost.has(commit) ? { commit, name: doomed[index] ?? commit } : []));
}

/** Whether a detached HEAD has commits that no branch or tag holds. */
export const isAdrift = (git: GitRepo, head: string, context: Context): boolean =>
  unkept(git, [head], ["--branches", "--remotes", "--tags"], context).size > 0;

function unkept(git: GitRepo, tips: string[], keepers: string[], context: Context): Set<string> {
  const range = [...tips, "--not", ...keepers];
  const commits = context.workspace.git(storeOf(git), ["rev-list", ...range, "--"]);
  if (commits.length > 0) refuseSecrets(git, range, context);
  return new Set(commits);
}

/** A save would keep alive the very secret that its branch or stash may be dropped to be rid of. */
function refuseSecrets(git: GitRepo, range: string[], context: Context): void {
  const added = ["log", "-z", "--format=", "--no-show-signature", "--name-only", "--diff-filter=d", "--root", "-c"];
  const secret = context.workspace
    .git(storeOf(git), [...added, ...range, "--"])
    .map((file) => file.trim())
    .find((file) => file && isSecret(path.join(git.top, file), context));
  if (secret) throw new Unsavable(`it includes ${secret}, and a secret file is never saved`);
}
