import path from "node:path";
import type { Context } from "../../core/rule.ts";
import { bestEffort, debug } from "../../lib/debug.ts";
import { isSystemError, messageOf, UserError } from "../../lib/errors.ts";
import { statOf } from "../../lib/file-names.ts";
import { unique } from "../../lib/list.ts";
import { type Checkpoint, type Part, UNSAVED } from "../../state/checkpoints/format.ts";
import { CHECKOUT } from "../../state/checkpoints/repo.ts";
import { randomId, type Store } from "../../state/checkpoints/store.ts";
import { look, record } from "../../state/checkpoints/take.ts";
import { gitRepoAt } from "../../workspace/git/locate.ts";
import { HEADS } from "../../workspace/git/refs.ts";
import { openWorkspace } from "../../workspace/open.ts";
import { isAsLeft, reattach, restoreHead, restoreIndex } from "./restore-checkout.ts";
import { applyFiles, type FilePlan, planFiles } from "./restore-files.ts";
import { checkedOut, gitFolder, namesUnder, restoreRefs, TAGS } from "./restore-refs.ts";
import type { Work } from "./work.ts";

export interface Restored {
  /** Absolute paths of the files that were written, removed, or changed in the index. */
  files: string[];
  removed: string[];
  /** The files that had been edited since. The edits were saved first. */
  newer: string[];
  /** The new files that were not removed, since they hold other work. */
  kept: string[];
  branches: string[];
  tags: string[];
  stashes: string[];
  /** The work trees whose HEAD was put back. */
  heads: string[];
  /** The files that changed and that no checkpoint holds. */
  unsaved: string[];
  /** What could not be put back in git, and why. */
  failures: string[];
  /** The id that takes this undo back. */
  displaced?: string;
}

/** A workspace remembers what it has seen, and a restore changes that. */
const afresh = (context: Context): Context => ({
  ...context,
  workspace: openWorkspace(context.workspace.root, { env: context.workspace.env }),
});

/** Takes changes back, having first saved what stands in their place. Doing it twice does no harm. */
export function restore(
  work: Work,
  { id, command }: { id: string; command: string },
  store: Store,
  context: Context,
): Restored {
  const plan = planFiles(work.files, store, context);
  const start = saveFirst(work, plan, command, store, context);
  try {
    const [written, removed] = applyFiles(plan, store, context);
    const { staged, ...inGit } = restoreGit(work, id, store, context);
    const unsaved = [...work.files].filter(([, { before }]) => before.startsWith(UNSAVED)).map(([file]) => file);
    const { newer, kept } = plan;
    const restored = { files: unique([...written, ...removed, ...staged]), removed, newer, kept, ...inGit, unsaved };
    const changed = [restored.files, inGit.branches, inGit.tags, inGit.stashes, inGit.heads].some(
      (list) => list.length > 0,
    );
    const end = start && finish(start, plan, store, afresh(context));
    const differs =
      JSON.stringify(Object.values(end?.parts ?? {})) !== JSON.stringify(Object.values(start?.parts ?? {}));
    return { ...restored, displaced: changed || differs ? start?.id : undefined };
  } catch (error) {
    if (!start || !(error instanceof Error)) throw error;
    throw UserError.withFix(
      error.message,
      `The undo is half done. Run it again, or take it back with \`rulesmith undo ${start.id}\`.`,
    );
  }
}

function saveFirst(
  work: Work,
  plan: FilePlan,
  command: string,
  store: Store,
  context: Context,
): Checkpoint | undefined {
  const files = [...work.files];
  const ofRefs = [...work.refs.keys()].map((commonDir) =>
    path.basename(commonDir) === ".git" ? path.dirname(commonDir) : undefined,
  );
  const tops = [...files.map(([, { top }]) => top), ...work.checkouts.keys(), ...ofRefs];
  const repos = [...work.refs.keys()].map((dir): Part => `refs:${store.relative(dir)}`);
  const checkouts = [...work.checkouts.keys()].map((top): Part => `checkout:${store.relative(top)}`);
  const request = {
    call: { key: randomId(), command, kind: "undo" as const },
    trees: unique(tops.filter((top) => top !== undefined)).sort(),
    named: unique([...plan.displaced, ...files.filter(([, { top }]) => !top).map(([file]) => file)]),
    also: [...repos, ...checkouts],
  };
  try {
    const { checkpoint } = look(store, request, context);
    record(store, checkpoint);
    return checkpoint;
  } catch (error) {
    debug(error);
    // Bringing back what is missing overwrites nothing.
    if (
      plan.displaced.length === 0 &&
      [...work.refs.values()].every(({ before, after }) => Object.keys(after).every((name) => name in before))
    )
      return undefined;
    const problem = `Restoring would overwrite newer work, which cannot be saved first: ${messageOf(error)}`;
    throw UserError.withFix(problem, "Nothing was changed. Fix that, or move the newer work aside, then try again.");
  }
}

/** If this fails, the next checkpoint will see what has changed. */
function finish(start: Checkpoint, plan: FilePlan, store: Store, context: Context): Checkpoint | undefined {
  return bestEffort(() => {
    const touched = plan.writes.map(({ file }) => file);
    const { checkpoint } = look(store, { ends: start.call?.key, trees: [], touched, again: [start] }, context);
    record(store, checkpoint);
    return checkpoint;
  });
}

/** The files are back by now, and a failure in one repository must not hide that or stop the others. */
function restoreGit(work: Work, id: string, store: Store, context: Context) {
  const done = {
    staged: [] as string[],
    refs: [] as string[],
    stashes: [] as string[],
    heads: [] as string[],
    failures: [] as string[],
  };
  const attempt = <Result>(place: string, step: () => Result): Result | undefined => {
    try {
      return step();
    } catch (error) {
      if (!isSystemError(error)) throw error;
      done.failures.push(`${place}: ${messageOf(error)}`);
      return undefined;
    }
  };
  // A repository that the change made is left alone.
  const wanted = [...work.checkouts]
    .filter(([, { before }]) => CHECKOUT.link in before)
    .sort(([a], [b]) => a.length - b.length);
  const checkouts = wanted.flatMap(
    ([top, change]) =>
      attempt(top, () => {
        const isNew = reattach(top, change.before, store);
        const git = gitRepoAt(top, afresh(context).workspace);
        return git && { git, change, goesBack: isNew || isAsLeft(git, change, store) };
      }) ?? [],
  );
  for (const [commonDir, change] of work.refs) {
    const isMade = [...work.checkouts].some(
      ([top, { before }]) => !(CHECKOUT.link in before) && path.join(top, ".git") === commonDir,
    );
    if (isMade || !statOf(commonDir)) continue;
    attempt(commonDir, () => {
      const git = gitFolder(commonDir);
      const tops = checkedOut(git, store.env);
      const free = checkouts.filter(({ goesBack }) => goesBack).map(({ change: { after } }) => after[CHECKOUT.branch]);
      const { refs, stashes } = restoreRefs(git, change, {
        id,
        store,
        isHeld: (name) => tops.has(name) && !free.includes(name),
      });
      done.refs.push(...refs);
      done.stashes.push(...stashes);
    });
  }
  for (const { git, change, goesBack } of checkouts) {
    attempt(git.top, () => {
      if (goesBack && restoreHead(git, change, store)) done.heads.push(git.top);
      done.staged = done.staged.concat(
        restoreIndex(git, change, goesBack, store).map((name) => path.join(git.top, name)),
      );
    });
  }
  const { refs, ...rest } = done;
  return { ...rest, branches: namesUnder(HEADS, refs), tags: namesUnder(TAGS, refs) };
}
