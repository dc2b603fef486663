import fs from "node:fs";
import path from "node:path";
import type { GitRepo } from "../core/git-repo.ts";
import type { Workspace } from "../core/workspace.ts";
import { statOf } from "../lib/file-names.ts";
import { unique } from "../lib/list.ts";
import { findGitRepo, gitRepoAt } from "./git/locate.ts";
import { GIT_TIMEOUT_MS, runGit, unlessRefused } from "./git/run.ts";
import { GUARD_DIR } from "./root.ts";

/**
 * What a work tree's files hold, short of those that git ignores. It goes by content, so staging, committing or
 * changing a file back makes no difference. Taking one writes nothing.
 */
export interface Snapshot {
  /** The commit that is checked out. */
  head?: string;
  /** An id for the content of each file that may differ from that commit, by its path from the top. "" if it is gone. */
  differing: Record<string, string>;
}

/** A larger file is known by its size and time, since reading it would take too long. */
const MAX_HASHED_BYTES = 20 << 20;
/** Outside a repository, nothing says what is ignored. */
const NOT_SOURCE = [GUARD_DIR, ".git", "node_modules", ".venv", "__pycache__"];

/** The workspace's own `git` remembers its answers, and a snapshot must see what a gate has just written. */
const git = (repo: GitRepo, args: string[], { env }: Workspace, input?: string): string =>
  runGit(repo, args, { env, input, timeoutMs: GIT_TIMEOUT_MS }).toString();

const stamp = ({ size, mtimeMs }: fs.Stats): string => `${size} ${mtimeMs}`;

/** The id of anything that git is not asked to hash. A submodule with no changes has its commit's, as in git. */
function otherId(file: string, workspace: Workspace): string | undefined {
  const stats = statOf(file);
  if (!stats) return "";
  if (stats.isFile()) return stats.size > MAX_HASHED_BYTES ? stamp(stats) : undefined;
  if (stats.isSymbolicLink()) return fs.readlinkSync(file);
  const nested = stats.isDirectory() ? gitRepoAt(file, workspace) : undefined;
  if (!nested) return "";
  const { head = "", differing } = gitSnapshot(nested, workspace);
  return head + Object.entries(differing).join();
}

function gitSnapshot(repo: GitRepo, workspace: Workspace): Snapshot {
  const status = git(repo, ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"], workspace);
  const names = status.split("\0").flatMap((record) => record.slice(3).replace(/\/$/, "") || []);
  const ids = new Map(names.map((name) => [name, otherId(path.join(repo.top, name), workspace)]));
  const toHash = [...ids.keys()].filter((name) => ids.get(name) === undefined);
  if (toHash.length > 0) {
    const quoted = toHash.map((name) => `"${name.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"\n`);
    const hashes = git(repo, ["hash-object", "--stdin-paths"], workspace, quoted.join("")).split("\n");
    for (const [index, name] of toHash.entries()) ids.set(name, hashes[index]);
  }
  const head = unlessRefused(() => git(repo, ["rev-parse", "--verify", "--quiet", "HEAD"], workspace).trim());
  return { head, differing: Object.fromEntries([...ids].map(([name, id = ""]) => [name, id])) };
}

function* stampsUnder(top: string, folder = ""): Generator<[string, string]> {
  for (const name of fs.readdirSync(path.join(top, folder)).filter((each) => !NOT_SOURCE.includes(each))) {
    const file = path.posix.join(folder, name);
    const stats = statOf(path.join(top, file));
    if (stats?.isDirectory()) yield* stampsUnder(top, file);
    else if (stats) yield [file, stamp(stats)];
  }
}

export function takeSnapshot(root: string, workspace: Workspace): Snapshot {
  const repo = findGitRepo(root, workspace);
  return repo ? gitSnapshot(repo, workspace) : { differing: Object.fromEntries(stampsUnder(root)) };
}

/** The absolute paths of the files that differ between two snapshots of the project at `root`. */
export function changedBetween(earlier: Snapshot, later: Snapshot, root: string, workspace: Workspace): string[] {
  if (JSON.stringify(earlier) === JSON.stringify(later)) return [];
  const repo = findGitRepo(root, workspace);
  const [before, after] = [earlier, later].map(({ head, differing }) => {
    const records = (repo && head && workspace.tryGit(repo, ["ls-tree", "-r", "-z", "--full-tree", head])) || [];
    const committed = records.map((record) => {
      const tab = record.indexOf("\t");
      return [record.slice(tab + 1), record.slice(record.lastIndexOf(" ", tab) + 1, tab)] as const;
    });
    return new Map([...committed, ...Object.entries(differing)]);
  }) as [Map<string, string>, Map<string, string>];
  // The top is a real path, and globs are matched from the root as it is spelt.
  const top = repo ? path.resolve(root, path.relative(workspace.realPath(root), repo.top)) : root;
  return unique([...before.keys(), ...after.keys()])
    .filter((name) => (before.get(name) ?? "") !== (after.get(name) ?? ""))
    .map((name) => path.join(top, name));
}
