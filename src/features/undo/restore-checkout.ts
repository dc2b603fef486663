import fs from "node:fs";
import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import { joinNames, namesIn, splitNames, statOf } from "../../lib/file-names.ts";
import type { Values } from "../../state/checkpoints/format.ts";
import { bringBackObjects } from "../../state/checkpoints/history.ts";
import { CHECKOUT, NOT_IN_INDEX, OPERATION_FOLDERS } from "../../state/checkpoints/repo.ts";
import type { Store } from "../../state/checkpoints/store.ts";
import { runGit, unlessRefused } from "../../workspace/git/run.ts";
import { checkedOut, gitFolder, gitIn } from "./restore-refs.ts";
import { type Change, changedNames } from "./work.ts";

/** The git folder that a work tree's `.git` file names. */
const linkedFolder = (top: string, link = ""): string => path.resolve(top, link.replace(/^gitdir: /, "").trim());

/** Makes a removed repository, worktree or submodule a checkout again, and says whether it had been removed. */
export function reattach(top: string, checkout: Values, store: Store): boolean {
  const { [CHECKOUT.link]: link, [CHECKOUT.commit]: commit, [CHECKOUT.worktreeOf]: worktreeOf } = checkout;
  const dotGit = path.join(top, ".git");
  const gitDir = link === "folder" ? dotGit : linkedFolder(top, link);
  const isWhole = statOf(path.join(gitDir, "HEAD")) && statOf(path.join(gitDir, worktreeOf ? "commondir" : "refs"));
  if (!link || (isWhole && statOf(dotGit)) || (link !== "folder" && statOf(dotGit)?.isDirectory())) return false;
  fs.mkdirSync(top, { recursive: true });
  if (link === "folder") {
    const hadHead = statOf(path.join(gitDir, "HEAD")) !== undefined;
    runGit(top, ["init", "--quiet", ...(commit?.length === 64 ? ["--object-format=sha256"] : [])], store);
    return !hadHead;
  }
  if (isWhole || !worktreeOf || !commit) {
    if (isWhole) fs.writeFileSync(dotGit, link);
    return false;
  }
  // Git adds a worktree only in an empty folder, so it is added elsewhere and then told of its move.
  const main = gitFolder(store.absolute(worktreeOf));
  const run = gitIn(main, store.env);
  const aside = fs.mkdtempSync(store.path("cache", "worktree-"));
  const draft = path.join(aside, path.basename(top));
  bringBackObjects(store, main, [commit]);
  run(["worktree", "add", "--quiet", "--no-checkout", "--detach", draft, commit]);
  const made = linkedFolder(draft, fs.readFileSync(path.join(draft, ".git"), "utf8"));
  fs.writeFileSync(dotGit, `gitdir: ${made}\n`);
  fs.writeFileSync(path.join(made, "gitdir"), `${dotGit}\n`);
  fs.rmSync(aside, { recursive: true });
  return true;
}

function headOf(git: GitRepo, store: Store): { branch?: string; commit?: string } {
  const answer = (args: string[]) => unlessRefused(() => gitIn(git, store.env)(args).toString().trim());
  return {
    branch: answer(["symbolic-ref", "--quiet", "HEAD"]),
    commit: answer(["rev-parse", "--verify", "--quiet", "HEAD"]),
  };
}

/** HEAD goes back only from where the change left it. Later commits and switches stay. */
export function isAsLeft(git: GitRepo, { after }: Change<Values>, store: Store): boolean {
  const { branch, commit } = headOf(git, store);
  if (after[CHECKOUT.link] === "") return false;
  return after[CHECKOUT.link] ? branch === after[CHECKOUT.branch] && commit === after[CHECKOUT.commit] : !commit;
}

/** Puts back HEAD and any merge under way. The branches must be back already. Says whether HEAD moved. */
export function restoreHead(git: GitRepo, change: Change<Values>, store: Store): boolean {
  const { [CHECKOUT.branch]: branch, [CHECKOUT.commit]: commit } = change.before;
  const run = gitIn(git, store.env);
  const operations = changedNames(change).filter((name) => name.startsWith(CHECKOUT.operation));
  const merged = change.before[`${CHECKOUT.operation}MERGE_HEAD`]?.match(/[\da-f]{40,}/g) ?? [];
  bringBackObjects(store, git, [...(commit ? [commit] : []), ...merged]);
  for (const name of operations) {
    const file = path.join(git.gitDir, name.slice(CHECKOUT.operation.length));
    const text = change.before[name];
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (text === undefined) fs.rmSync(file, { force: true });
    else fs.writeFileSync(file, JSON.parse(text), "latin1");
  }
  for (const folder of operations.length > 0 ? OPERATION_FOLDERS.map((name) => path.join(git.gitDir, name)) : [])
    if (namesIn(folder).every((name) => name === "patch")) fs.rmSync(folder, { recursive: true, force: true });

  const now = headOf(git, store);
  if (now.branch === branch && now.commit === commit) return false;
  const tip = branch && unlessRefused(() => run(["rev-parse", "--verify", "--quiet", branch]).toString().trim());
  const isFree = branch && tip === commit && !checkedOut(git, store.env).has(branch);
  if (isFree) run(["symbolic-ref", "-m", "rulesmith undo", "HEAD", branch]);
  else if (commit) run(["update-ref", "--no-deref", "-m", "rulesmith undo", "HEAD", commit]);
  return true;
}

/** Each file's entries in an index or a tree, as lines of `MODE BLOB STAGE`. */
function entriesIn(records: string[], read: (fields: string[]) => string): Map<string, string> {
  const entries = new Map<string, string>();
  for (const record of records) {
    const name = record.slice(record.indexOf("\t") + 1);
    const line = read(record.slice(0, record.indexOf("\t")).split(" "));
    entries.set(name, entries.has(name) ? `${entries.get(name)}\n${line}` : line);
  }
  return entries;
}

/** Puts back the index entries that changed, and gives their names. With `headWentBack`, those that changed with HEAD too. */
export function restoreIndex(git: GitRepo, change: Change<Values>, headWentBack: boolean, store: Store): string[] {
  const run = gitIn(git, store.env);
  const treeOf = (commit: string | undefined) => {
    const listing = commit && unlessRefused(() => run(["ls-tree", "-r", "-z", "--full-tree", commit]));
    return entriesIn(listing ? splitNames(listing) : [], ([mode, , blob]) => `${mode} ${blob} 0`);
  };
  const stagedIn = (names: string[]) =>
    names.filter((name) => name.startsWith(CHECKOUT.staged)).map((name) => name.slice(CHECKOUT.staged.length));
  const names = new Set(stagedIn(changedNames(change)));
  const commitsDiffer = headWentBack && change.before[CHECKOUT.commit] !== change.after[CHECKOUT.commit];
  if (names.size === 0 && !commitsDiffer) return [];
  const head = treeOf("HEAD");
  const left = commitsDiffer ? treeOf(change.after[CHECKOUT.commit]) : head;
  for (const name of [...head.keys(), ...left.keys()]) if (head.get(name) !== left.get(name)) names.add(name);

  const records = splitNames(run(["ls-files", "-z", "--stage", "-v"]));
  const index = entriesIn(records, (fields) => fields.slice(1).join(" "));
  const target = (name: string) => change.before[CHECKOUT.staged + name] ?? head.get(name) ?? NOT_IN_INDEX;
  const stale = [...names].filter((name) => target(name) !== (index.get(name) ?? NOT_IN_INDEX));
  const linesOf = (entries = NOT_IN_INDEX) => (entries === NOT_IN_INDEX ? [] : entries.split("\n"));
  const staged = stale.flatMap((name) => linesOf(change.before[CHECKOUT.staged + name]));
  bringBackObjects(
    store,
    git,
    staged.flatMap((line) => /^1[02]\d+ (\w+)/.exec(line)?.[1] ?? []),
  );
  // Mode 0 takes a file out of the index, with all the stages of a conflict.
  const removals = stale.flatMap((name) =>
    linesOf(index.get(name))
      .slice(0, 1)
      .map((line) => `0 ${line.split(" ")[1]}\t${name}`),
  );
  const additions = stale.flatMap((name) => linesOf(target(name)).map((line) => `${line}\t${name}`));
  if (stale.length > 0) run(["update-index", "-z", "--index-info"], joinNames([...removals, ...additions]));

  // A new entry has lost the flags by which a sparse checkout, or the user, told git not to look at the file.
  const tags = entriesIn(records, ([tag = ""]) => tag);
  for (const [flag, pattern] of [
    ["--skip-worktree", /^s$/i],
    ["--assume-unchanged", /^[a-z]$/],
  ] as const) {
    const flagged = stale.filter((name) => pattern.test(tags.get(name) ?? "") && target(name).endsWith(" 0"));
    if (flagged.length > 0) run(["update-index", flag, "-z", "--stdin"], joinNames(flagged));
  }
  return stale;
}
