import type fs from "node:fs";
import path from "node:path";
import { DEPENDENCY_FOLDERS } from "../../analysis/loss/limits.ts";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Workspace } from "../../core/workspace.ts";
import { isFileOrLink, splitNames, statOf } from "../../lib/file-names.ts";
import { memoize } from "../../lib/memoize.ts";
import { gitRepoAt, isLinkedWorktree } from "../../workspace/git/locate.ts";
import { GIT_TIMEOUT_MS, runGit, unlessRefused } from "../../workspace/git/run.ts";
import { stampOf } from "./stamp.ts";
import type { Store } from "./store.ts";

const IGNORED = ["--exclude-standard", ...DEPENDENCY_FOLDERS.map((name) => `--exclude=${name}`)];

/** The files of a work tree that may differ from its base. Names are relative to its top. */
export class Candidates {
  /** Each file as it is now, or undefined where there is none. */
  readonly files = new Map<string, fs.Stats | undefined>();
  /** The repositories in the work tree, its own under the empty name, each with the stamp of its index. */
  readonly repos = new Map<string, string>();
  private readonly store: Store;
  private readonly top: string;
  private readonly workspace: Workspace;
  private readonly isInBase: (name: string) => boolean;

  constructor(store: Store, top: string, workspace: Workspace, isInBase: (name: string) => boolean) {
    this.store = store;
    this.top = top;
    this.workspace = workspace;
    this.isInBase = isInBase;
  }

  /** Asks git what differs from the store's index. The user's own index, attributes and filters play no part. */
  addChanged(index: string): void {
    const own = gitRepoAt(this.top, this.workspace);
    const exclude = own && path.join(own.commonDir, "info", "exclude");
    const more = exclude && this.workspace.kindOf(exclude) ? [`--exclude-from=${exclude}`] : [];
    const list = ["ls-files", "-z", "--modified", "--others", ...IGNORED, ...more];
    for (const name of splitNames(this.store.git(list, { top: this.top, index }))) this.add(name.replace(/\/$/, ""));
  }

  add(name: string): void {
    if (this.files.has(name)) return;
    const stats = this.isFolder(path.posix.dirname(name)) ? statOf(path.join(this.top, name)) : undefined;
    const isFolder = stats?.isDirectory() === true;
    if (!isFolder || this.isInBase(name)) this.files.set(name, isFileOrLink(stats) ? stats : undefined);
    if (isFolder) this.addRepo(name, undefined);
  }

  /** Adds what a repository tracks and the listing misses, unless its index is as it was at `lastStamp`. */
  addRepo(name: string, lastStamp: string | undefined): void {
    const git = this.repos.has(name) ? undefined : gitRepoAt(path.join(this.top, name), this.workspace);
    if (!git || git.gitDir === git.top || (name && this.isOwnWorktree(git))) return;
    const stamp = stampOf(statOf(path.join(git.gitDir, "index")));
    this.repos.set(name, stamp);
    if (stamp === lastStamp) return;
    const list = ["ls-files", "-z", "--cached", name ? "--others" : "--ignored", ...IGNORED];
    // A broken repository tracks nothing, and must not end the checkpoints of the files around it.
    const output = unlessRefused(() => runGit(git, list, { env: this.store.env, timeoutMs: GIT_TIMEOUT_MS }));
    for (const inner of output ? splitNames(output) : []) {
      const file = path.posix.join(name, inner).replace(/\/$/, "");
      if (!this.isInBase(file)) this.add(file);
    }
  }

  /** Another worktree of the same repository takes its own checkpoints, when a call reaches it. */
  private isOwnWorktree(git: GitRepo): boolean {
    return isLinkedWorktree(git) && git.commonDir === gitRepoAt(this.top, this.workspace)?.commonDir;
  }

  /** What lies behind a link is not part of the work tree. Folders on the way may have become repositories. */
  private readonly isFolder: (name: string) => boolean = memoize((name) => {
    if (name === ".") return true;
    if (!this.isFolder(path.posix.dirname(name)) || !statOf(path.join(this.top, name))?.isDirectory()) return false;
    if (statOf(path.join(this.top, name, ".git"))) this.addRepo(name, undefined);
    return true;
  });
}
