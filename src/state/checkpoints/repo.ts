import fs from "node:fs";
import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Context } from "../../core/rule.ts";
import { bestEffort } from "../../lib/debug.ts";
import { namesIn, splitNames, statOf } from "../../lib/file-names.ts";
import { unique } from "../../lib/list.ts";
import { readText } from "../../lib/read.ts";
import { isLinkedWorktree } from "../../workspace/git/locate.ts";
import { GIT_TIMEOUT_MS, runGit, unlessRefused } from "../../workspace/git/run.ts";
import type { Values } from "./format.ts";
import { type CopiedHistory, keepHistory } from "./history.ts";
import { stampOf } from "./stamp.ts";
import type { Store } from "./store.ts";

export const STASH = "refs/stash";

/** The names in a checkout's note. */
export const CHECKOUT = {
  /** The text of the `.git` file, for a worktree or submodule, or `folder`. */
  link: "link",
  /** The common git folder, for a linked worktree. */
  worktreeOf: "worktree of",
  /** The full name of the branch, unless HEAD is detached. */
  branch: "branch",
  commit: "commit",
  /** Before a path that differs from HEAD. Its value is a line `MODE BLOB STAGE` for each entry, or `NOT_IN_INDEX`. */
  staged: "staged ",
  /** Before the name of a file in the git folder that belongs to a merge or rebase under way. */
  operation: "operation ",
};
export const NOT_IN_INDEX = "none";

const OPERATION_FILES = ["MERGE_HEAD", "MERGE_MODE", "MERGE_MSG", "CHERRY_PICK_HEAD", "REVERT_HEAD", "REBASE_HEAD"];
export const OPERATION_FOLDERS = ["rebase-merge", "sequencer"];

interface Cache {
  refs?: { stamp: string; note: string };
  checkouts: Record<string, { stamp: string; note: string }>;
  history?: CopiedHistory;
}

export interface RepoTaken {
  refs: string;
  checkout: string;
  history?: string;
  bytes: number;
}

/** Git replaces a ref by a rename, which shows in the stamp of its folder. */
function folderStamps(folder: string): string[] {
  const stats = statOf(folder);
  if (!stats?.isDirectory()) return [];
  const inner = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return [stampOf(stats), ...inner.flatMap(({ name }) => folderStamps(path.join(folder, name)))];
}

const fileStamps = (folder: string, names: string[]): string[] =>
  names.map((name) => stampOf(statOf(path.join(folder, name))));

/** Records a repository's refs and one of its checkouts. Git is started only when their files have changed. */
export function takeRepo(store: Store, git: GitRepo, context: Context): RepoTaken {
  const part = `refs:${store.relative(git.commonDir)}`;
  const last = store.readCache<Cache>(part);
  const ask = (args: string[]) => runGit(git, args, { env: store.env, timeoutMs: GIT_TIMEOUT_MS });
  const refsStamp = [
    ...fileStamps(git.commonDir, ["packed-refs", "reftable", STASH, `logs/${STASH}`]),
    ...["heads", "tags"].flatMap((name) => folderStamps(path.join(git.commonDir, "refs", name))),
  ].join();
  const own = namesIn(git.gitDir).filter((name) => /^(HEAD|index|reftable)$/.test(name) || isOperation(name));
  const stamp = [refsStamp, ...fileStamps(git.gitDir, own)].join();
  const place = store.relative(git.top);
  const seen = last?.checkouts[place];
  if (last?.refs?.stamp === refsStamp && seen?.stamp === stamp)
    return { refs: last.refs.note, checkout: seen.note, history: last.history?.folder, bytes: 0 };

  const refs = last?.refs?.stamp === refsStamp ? store.readNote<Values>(last.refs.note) : readRefs(ask);
  const checkout = readCheckout(store, git, refs, ask);
  const notes = { refs: store.writeNote(refs), checkout: store.writeNote(checkout) };
  const isSame = notes.refs === last?.refs?.note && notes.checkout === seen?.note;
  // Git itself keeps these objects until it prunes, so a failure to copy them does not fail the checkpoint.
  const kept = isSame
    ? undefined
    : bestEffort(() => keepHistory(store, git, objectsIn(refs, checkout), last?.history, context));
  const history = kept?.history ?? last?.history;
  store.writeCache(part, {
    refs: { stamp: refsStamp, note: notes.refs },
    checkouts: { ...last?.checkouts, [place]: { stamp, note: notes.checkout } },
    history,
  } satisfies Cache);
  return { ...notes, history: history?.folder, bytes: kept?.bytes ?? 0 };
}

const isOperation = (name: string): boolean => OPERATION_FILES.includes(name) || OPERATION_FOLDERS.includes(name);

type Ask = (args: string[]) => Buffer;

/** The stash is one value: a line `COMMIT MESSAGE` for each entry, newest first. */
export function readRefs(ask: Ask): Values {
  const format = "--format=%(refname) %(objectname) %(symref)";
  const lines = ask(["for-each-ref", format, "refs/heads", "refs/tags", STASH]).toString();
  const refs: Values = Object.fromEntries([...lines.matchAll(/^(\S+) (\w+) $/gm)].map(([, name, id]) => [name, id]));
  const log = ["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", STASH, "--"];
  if (refs[STASH]) refs[STASH] = ask(log).toString().trimEnd();
  return refs;
}

function readCheckout(store: Store, git: GitRepo, refs: Values, ask: Ask): Values {
  const dotGit = path.join(git.top, ".git");
  const answer = (args: string[]) => unlessRefused(() => ask(args).toString().trim());
  const branch = answer(["symbolic-ref", "--quiet", "HEAD"]);
  const commit = (branch && refs[branch]) || answer(["rev-parse", "--verify", "--quiet", "HEAD"]);
  const values: Values = { [CHECKOUT.link]: (statOf(dotGit)?.isFile() && readText(dotGit)) || "folder" };
  if (isLinkedWorktree(git)) values[CHECKOUT.worktreeOf] = store.relative(git.commonDir);
  if (branch) values[CHECKOUT.branch] = branch;
  if (commit) values[CHECKOUT.commit] = commit;
  for (const [name, entries] of readStaged(commit, ask)) values[CHECKOUT.staged + name] = entries;

  // A rebase's patch is the content of files, which may be secret. Git does not need it to go on.
  const inFolders = OPERATION_FOLDERS.flatMap((folder) =>
    namesIn(path.join(git.gitDir, folder)).flatMap((name) => (name === "patch" ? [] : `${folder}/${name}`)),
  );
  for (const name of [...OPERATION_FILES, ...inFolders]) {
    const file = path.join(git.gitDir, name);
    if (statOf(file)?.isFile()) values[CHECKOUT.operation + name] = JSON.stringify(fs.readFileSync(file, "latin1"));
  }
  return values;
}

/** The index, as its differences from HEAD. */
function readStaged(commit: string | undefined, ask: Ask): Map<string, string> {
  const staged = new Map<string, string>();
  const diff = ["diff-index", "--cached", "-z", "--no-renames", "--ita-invisible-in-index", "--ignore-submodules=none"];
  const records = commit ? splitNames(ask([...diff, commit, "--"])) : [];
  let hasConflicts = false;
  for (let at = 0; at < records.length; at += 2) {
    const [, mode, , blob, status] = (records[at] ?? "").split(" ");
    if (status === "U") hasConflicts = true;
    else staged.set(records[at + 1] ?? "", status === "D" ? NOT_IN_INDEX : `${mode} ${blob} 0`);
  }
  for (const record of hasConflicts || !commit ? splitNames(ask(["ls-files", "-z", commit ? "-u" : "-s"])) : []) {
    const [entry, name] = [record.slice(0, record.indexOf("\t")), record.slice(record.indexOf("\t") + 1)];
    staged.set(name, staged.has(name) ? `${staged.get(name)}\n${entry}` : entry);
  }
  return staged;
}

/** The commits and tags that the notes name, and the staged files by their blobs. */
function objectsIn(refs: Values, checkout: Values): { tips: string[]; staged: Map<string, string> } {
  const heads = [checkout[CHECKOUT.commit], checkout[`${CHECKOUT.operation}MERGE_HEAD`]];
  const tips = [...Object.values(refs), ...heads].flatMap((value) => value?.match(/^"?[\da-f]{40,}/gm) ?? []);
  const staged = Object.entries(checkout)
    .filter(([name]) => name.startsWith(CHECKOUT.staged))
    .flatMap(([name, entries]) =>
      [...entries.matchAll(/^1[02]\d+ (\w+)/gm)].map(
        ([, blob = ""]) => [blob, name.slice(CHECKOUT.staged.length)] as const,
      ),
    );
  return { tips: unique(tips.map((id) => id.replace('"', ""))), staged: new Map(staged) };
}
