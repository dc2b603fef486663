import path from "node:path";
import type { FileUse } from "../../core/call.ts";
import type { GitState } from "../../core/git-state.ts";
import { isKnown } from "../../core/unknown.ts";
import { HEADS } from "../../workspace/git/refs.ts";

/** More paths than this would not fit on a command line on Windows. */
const MAX_PATHS = 200;

/** The arguments with which `git diff` compares what a call leaves with what it brings in. */
function incomingDiff(state: GitState): string[] | undefined {
  const { call } = state;
  const [first, second] = call.operands.map((word) => (word === "-" ? "@{-1}" : word));
  if (!call.operands.every(isKnown) || call.has("--abort", "--continue", "--skip", "--quit")) return undefined;
  switch (call.subcommand) {
    case "checkout":
    case "switch": {
      if (!first) return undefined;
      const isOnlyRemote = !state.hasRef(HEADS + first) && state.hasRef(`refs/remotes/origin/${first}`);
      return ["HEAD", isOnlyRemote ? `origin/${first}` : first];
    }
    case "reset":
      return first && call.has("--hard", "--merge", "--keep") ? ["HEAD", first] : undefined;
    case "rebase":
      return ["HEAD", call.values("--onto").at(-1) ?? first ?? "@{upstream}"];
    case "merge":
      return [`HEAD...${first ?? "@{upstream}"}`];
    case "pull":
      return [`HEAD...${second ? `${first}/${second}` : "@{upstream}"}`];
    case "cherry-pick":
      return first ? [`${first}^`, first] : undefined;
    default:
      return undefined;
  }
}

/**
 * The ignored files that a switch, merge or the like overwrites, since the commit that it brings in tracks them. Git
 * refuses to overwrite any other untracked file. Only the commits that are already fetched can be seen.
 */
export function ignoredInTheWay(state: GitState): FileUse[] {
  const { repo, workspace } = state;
  const range = repo && workspace.kindOf(repo.gitDir) && incomingDiff(state);
  if (!repo || !range || range.some((word) => word.startsWith("-"))) return [];
  const diff = ["diff", "-z", "--name-only", "--no-renames", "--no-relative", "--diff-filter=A", ...range, "--"];
  const present = (workspace.tryGit(repo, diff) ?? [])
    .filter((name) => workspace.kindOf(path.join(repo.top, name)) === "file")
    .slice(0, MAX_PATHS);
  if (present.length === 0) return [];
  const list = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--"];
  return workspace
    .git(repo, [...list, ...present.map((name) => `:(literal)${name}`)])
    .map((name) => ({ access: "write", path: path.join(repo.top, name) }));
}
