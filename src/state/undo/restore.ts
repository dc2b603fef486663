import type { GitRepo } from "../../core/git-repo.ts";
import type { Context } from "../../core/rule.ts";
import type { Workspace } from "../../core/workspace.ts";
import { HEADS } from "../../workspace/git/refs.ts";
import { runGit, unlessRefused } from "../../workspace/git/run.ts";
import { storeOf } from "./format.ts";
import { restoreFiles } from "./restore-files.ts";
import type { Save } from "./store.ts";

export interface Restored {
  /** Absolute paths. */
  files: string[];
  branches: string[];
  stashes: string[];
  /** The save that holds the newer work that had to make way. */
  displaced?: string;
}

/** Puts a save's work back. What is there already is left alone, so doing it twice does no harm. */
export function restore(git: GitRepo, save: Save, context: Context): Restored {
  const { workspace } = context;
  const store = storeOf(git);
  const branches = save.branches.flatMap((branch) => restoreBranch(store, branch, save.id, workspace));

  const present = workspace.tryGit(store, ["rev-list", "--walk-reflogs", "refs/stash", "--"]) ?? [];
  const stashes = save.stashes.filter(({ commit }) => !present.includes(commit));
  for (const { commit, message } of stashes.toReversed()) {
    runGit(store, ["update-ref", "--create-reflog", "-m", message, "refs/stash", commit], workspace);
  }
  return { ...restoreFiles(git, save, context), branches, stashes: stashes.map(({ message }) => message) };
}

/** A branch that has taken the name since is left as it is, and the old one comes back beside it. */
function restoreBranch(
  store: GitRepo,
  { name, commit }: Save["branches"][number],
  id: string,
  workspace: Workspace,
): string[] {
  const beside = `${name.replaceAll("/", "-")}-undo-${id}`;
  const holdsIt = (branch: string) =>
    workspace.tryGit(store, ["merge-base", "--is-ancestor", commit, HEADS + branch]) !== undefined;
  if (holdsIt(name) || holdsIt(beside)) return [];
  if (unlessRefused(() => runGit(store, ["branch", name, commit], workspace))) return [name];
  runGit(store, ["branch", beside, commit], workspace);
  return [beside];
}
