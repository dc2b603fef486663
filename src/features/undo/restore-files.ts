import fs from "node:fs";
import path from "node:path";
import { whyNotSaved } from "../../analysis/loss/limits.ts";
import type { Context } from "../../core/rule.ts";
import { UserError } from "../../lib/errors.ts";
import { isFileOrLink, joinNames, namesIn, onDisk, splitNames, statOf } from "../../lib/file-names.ts";
import { cannotWrite, draftIn } from "../../lib/write.ts";
import { ABSENT, contentOf, LINK, modeOf, savedFile, UNSAVED } from "../../state/checkpoints/format.ts";
import { blobId } from "../../state/checkpoints/objects.lazy.ts";
import type { Store } from "../../state/checkpoints/store.ts";
import { readBlobs } from "../../workspace/git/blobs.ts";
import { gitRepoAt } from "../../workspace/git/locate.ts";
import { runGit, unlessRefused } from "../../workspace/git/run.ts";
import { foldersUp, isWithin, projectPath } from "../../workspace/paths.ts";
import { gitFolder } from "./restore-refs.ts";
import type { FileChange, Work } from "./work.ts";

/** This many of the largest files still fit in one answer from git. */
const READ_AT_ONCE = 40;

/** What must change on disk. */
export interface FilePlan {
  writes: { file: string; mode: number; blob: string }[];
  removals: { file: string; top?: string }[];
  /** The files that are there now and must make way. */
  displaced: string[];
  /** Those among them that have been edited since the change that is taken back. */
  newer: string[];
  /** The new files that stay, since they hold other work. */
  kept: string[];
}

/** Whether a file's content is no longer what a change left in it, where that is known. */
const isEditedSince = (file: string, stats: fs.Stats, { after }: FileChange): boolean =>
  !after.startsWith(UNSAVED) && blobId(contentOf(file, stats)) !== savedFile(after)?.blob;

/** A file's times may lag behind the clock by this much. */
const TICK_MS = 50;

/**
 * Tells which new files an undo must leave: one that has been edited since, and one that is older than the change and
 * comes back nowhere else. That one was moved from where no checkpoint looked, and may be the only copy.
 */
export function keepsNewFile(files: Work["files"]): (file: string, stats: fs.Stats, change: FileChange) => boolean {
  const comingBack = new Set([...files.values()].map(({ before }) => savedFile(before)?.blob));
  return (file, stats, change) => {
    const isOlder = stats.birthtimeMs > 0 && Math.max(stats.birthtimeMs, stats.mtimeMs) < (change.seen ?? 0) - TICK_MS;
    return isEditedSince(file, stats, change) || (isOlder && !comingBack.has(savedFile(change.after)?.blob));
  };
}

const refusal = (problem: string): UserError =>
  UserError.withFix(problem, "Nothing was changed. Move that aside and try again, or restore the rest with --path.");

/** Throws unless all of it can be done without losing anything. */
export function planFiles(files: Work["files"], store: Store, context: Context): FilePlan {
  const plan: FilePlan = { writes: [], removals: [], displaced: [], newer: [], kept: [] };
  const keeps = keepsNewFile(files);
  for (const [file, change] of files) {
    const { before, top } = change;
    const saved = savedFile(before);
    // What lies behind a link is another file, whatever its path.
    const stats = obstacleAbove(file, top) ? undefined : statOf(file);
    const present = stats?.isDirectory() ? undefined : stats;
    if (!saved && (before !== ABSENT || !present)) continue;
    const why = present && (isFileOrLink(present) ? whyNotSaved(file, present, context) : "no plain file");
    // A new file that cannot be saved stays, since removing it could not be undone.
    if (why && !saved) continue;
    if (why) throw refusal(`Restoring would overwrite ${file}, which cannot be saved first: it is ${why}.`);
    if (saved && present && modeOf(present) === saved.mode && blobId(contentOf(file, present)) === saved.blob) continue;
    if (present && (saved ? isEditedSince : keeps)(file, present, change)) {
      plan[saved ? "newer" : "kept"].push(file);
      if (!saved) continue;
    }
    if (saved) plan.writes.push({ file, ...saved });
    else plan.removals.push({ file, top });
    if (present) plan.displaced.push(file);
  }

  const removed = new Set(plan.removals.map(({ file }) => file));
  for (const { file } of plan.writes) {
    const above = obstacleAbove(file, files.get(file)?.top);
    const obstacle = (above ? [above] : filesInFolder(file)).find((each) => !removed.has(each));
    if (obstacle) throw refusal(`Cannot restore ${file}: ${obstacle} is in the way.`);
  }
  const input = plan.writes.map(({ blob }) => `${blob}\n`).join("");
  const answers = input ? store.git(["cat-file", "--batch-check"], { input }).toString().split("\n") : [];
  const lacking = plan.writes.find((_, index) => !answers[index]?.includes(" blob "));
  if (lacking) {
    const problem = `The checkpoint is damaged: ${store.dir} lacks the content of ${lacking.file}.`;
    throw UserError.withFix(problem, "Nothing was changed. Restore the rest with --path.");
  }
  return plan;
}

/** The link or file that stands where a folder on the way to `file` should be. */
const obstacleAbove = (file: string, top: string | undefined): string | undefined =>
  [...foldersUp(path.dirname(file))].findLast(
    (folder) => (!top || !isWithin(top, folder)) && statOf(folder)?.isDirectory() === false,
  );

const filesInFolder = (folder: string): string[] =>
  statOf(folder)?.isDirectory()
    ? namesIn(folder).flatMap((name) => {
        const file = path.join(folder, name);
        return statOf(file)?.isDirectory() ? filesInFolder(file) : [file];
      })
    : [];

/** Gives the files that were written and those that were removed. */
export function applyFiles({ writes, removals }: FilePlan, store: Store, context: Context): [string[], string[]] {
  const written = new Set(writes.map(({ file }) => file));
  const folders = new Set(writes.flatMap(({ file }) => [...foldersUp(path.dirname(file))]));
  const goesFirst = (file: string): boolean =>
    folders.has(file) || path.basename(file) === ".gitignore" || [...foldersUp(file)].some((each) => written.has(each));
  const first = removals.filter(({ file }) => goesFirst(file));
  first.forEach(remove);
  for (let start = 0; start < writes.length; start += READ_AT_ONCE) {
    const some = writes.slice(start, start + READ_AT_ONCE);
    const contents = readBlobs(
      gitFolder(store.dir),
      some.map(({ blob }) => blob),
      store,
    );
    some.forEach(({ file, mode }, index) => {
      replace(file, contents[index] as Buffer, mode);
    });
  }
  const rest = withoutIgnored(
    removals.filter(({ file }) => !goesFirst(file)),
    store,
    context,
  );
  rest.forEach(remove);
  return [[...written], [...first, ...rest].map(({ file }) => file)];
}

/** An ignored file only looks new when a call stops ignoring it. It was there before, so it stays. */
function withoutIgnored(removals: FilePlan["removals"], store: Store, { workspace }: Context): FilePlan["removals"] {
  const ignored = new Set<string>();
  for (const top of new Set(removals.flatMap((each) => each.top ?? []))) {
    const input = joinNames(
      removals.filter((each) => each.top === top).map(({ file }) => `./${projectPath(file, top)}`),
    );
    const check = ["check-ignore", "--no-index", "-z", "--stdin"];
    const git = gitRepoAt(top, workspace);
    const output = unlessRefused(() =>
      git ? runGit(git, check, { env: store.env, input }) : store.git(check, { top, input }),
    );
    for (const name of output ? splitNames(output) : []) ignored.add(path.join(top, name));
  }
  return removals.filter(({ file }) => !ignored.has(file));
}

/** As git does, this also removes the folders that it leaves empty. */
function remove({ file, top }: FilePlan["removals"][number]): void {
  fs.rmSync(onDisk(file), { force: true });
  for (const folder of foldersUp(path.dirname(file))) {
    if (!top || folder === top || isWithin(process.cwd(), folder) || namesIn(folder).length > 0) return;
    fs.rmdirSync(onDisk(folder));
  }
}

/** Replaces a link and does not follow it. The file is whole at every moment. */
function replace(file: string, content: Buffer, mode: number): void {
  const draft = onDisk(draftIn(path.dirname(file)));
  try {
    fs.mkdirSync(onDisk(path.dirname(file)), { recursive: true });
    if (mode === LINK) {
      fs.symlinkSync(content, draft);
    } else {
      fs.writeFileSync(draft, content, { mode: 0o600 });
      fs.chmodSync(draft, mode & 0o7777);
    }
    // Only folders can be left in a folder that stands here.
    if (statOf(file)?.isDirectory()) fs.rmSync(onDisk(file), { recursive: true });
    fs.renameSync(draft, onDisk(file));
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw cannotWrite(file, error);
  }
}
