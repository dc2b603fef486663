import type { GitRepo } from "../../core/git-repo.ts";
import type { Env } from "../../core/workspace.ts";
import { afterPrefix } from "../../lib/text.ts";
import type { Values } from "../../state/checkpoints/format.ts";
import { bringBackObjects } from "../../state/checkpoints/history.ts";
import { readRefs, STASH } from "../../state/checkpoints/repo.ts";
import type { Store } from "../../state/checkpoints/store.ts";
import { HEADS } from "../../workspace/git/refs.ts";
import { runGit, unlessRefused } from "../../workspace/git/run.ts";
import { type Change, changedNames } from "./work.ts";

export const TAGS = "refs/tags/";

/** The short names of those refs that are branches, or tags. */
export const namesUnder = (prefix: string, refs: string[]): string[] =>
  refs.flatMap((name) => afterPrefix(prefix, name) ?? []);

/** A repository by its git folder alone, which is there even when its work tree is not. */
export const gitFolder = (dir: string): GitRepo => ({
  top: dir,
  gitDir: dir,
  commonDir: dir,
  options: ["--git-dir", dir],
});

/** Runs git in the user's repository, without the user's hooks. */
export const gitIn =
  (git: GitRepo, env: Env) =>
  (args: string[], input?: string | Buffer): Buffer =>
    runGit(git, ["-c", "core.hooksPath=/dev/null", ...args], { env, input });

export const isAncestor = (git: GitRepo, older: string, newer: string, env: Env): boolean =>
  unlessRefused(() => gitIn(git, env)(["merge-base", "--is-ancestor", older, newer])) !== undefined;

export const stashEntries = (value = ""): { commit: string; message: string }[] =>
  [...value.matchAll(/^(\w+) ?(.*)$/gm)].map(([, commit = "", message = ""]) => ({ commit, message }));

/** The work tree in which each branch is checked out. */
export function checkedOut(git: GitRepo, env: Env): Map<string, string> {
  const lines = gitIn(git, env)(["for-each-ref", "--format=%(refname) %(worktreepath)", HEADS]).toString();
  return new Map([...lines.matchAll(/^(\S+) (.+)$/gm)].map(([, name = "", top = ""]) => [name, top]));
}

export interface RefsRestored {
  /** Full names. */
  refs: string[];
  stashes: string[];
}

/**
 * Puts branches, tags and the stash back. A ref that has moved since, or that `isHeld` by a checkout, is left as it is,
 * and the old one comes back beside it under a name that ends in `id`.
 */
export function restoreRefs(
  git: GitRepo,
  change: Change<Values>,
  { id, store, isHeld }: { id: string; store: Store; isHeld(branch: string): boolean },
): RefsRestored {
  const { before, after } = change;
  const run = gitIn(git, store.env);
  const now = readRefs(run);
  const names = changedNames(change).filter((name) => now[name] !== before[name]);
  bringBackObjects(
    store,
    git,
    names.flatMap((name) => stashEntries(before[name]).map(({ commit }) => commit)),
  );

  const set = (name: string, to: string, from = "") =>
    run(["update-ref", "-m", `rulesmith undo ${id}`, name, to, from]);
  const refs = names
    .filter((name) => name !== STASH)
    // A new ref goes first, as its name may stand in the way of an old one.
    .sort((a, b) => Number(a in before) - Number(b in before))
    .flatMap((name) => {
      const [target, current] = [before[name], now[name]];
      const isFree = current === undefined || (current === after[name] && !isHeld(name));
      if (!target) return isFree && current && run(["update-ref", "-d", name, current]) ? [name] : [];
      if (isFree && unlessRefused(() => set(name, target, current))) return [name];
      const beside = `${name.replace(/^(refs\/\w+\/)(.*)/, (_, kind, rest) => kind + rest.replaceAll("/", "-"))}-undo-${id}`;
      if (now[beside] || (current && isAncestor(git, target, current, store.env))) return [];
      set(beside, target);
      return [beside];
    });
  return { refs, stashes: names.includes(STASH) ? restoreStash(change, now[STASH], run) : [] };
}

/** Gives the messages of the entries that came back. Entries that were made since stay. */
function restoreStash(
  { before, after }: Change<Values>,
  value: string | undefined,
  run: ReturnType<typeof gitIn>,
): string[] {
  const [old, then, now] = [stashEntries(before[STASH]), stashEntries(after[STASH]), stashEntries(value)];
  const isIn = (entries: typeof now) => (entry: (typeof now)[number]) =>
    entries.some(({ commit }) => commit === entry.commit);
  const dropped = old.filter((entry) => !isIn(then)(entry) && !isIn(now)(entry));
  const staying = now.filter((entry) => isIn(old)(entry) || !isIn(then)(entry));
  const wanted = value === after[STASH] ? old : [...dropped, ...staying];
  const onlyAdds = now.every(({ commit }, index) => wanted[wanted.length - now.length + index]?.commit === commit);
  if (!onlyAdds) run(["update-ref", "-d", STASH]);
  for (const { commit, message } of wanted.slice(0, wanted.length - (onlyAdds ? now.length : 0)).reverse())
    run(["update-ref", "--create-reflog", "-m", message || "Stash", STASH, commit]);
  return dropped.map(({ message }) => message);
}
