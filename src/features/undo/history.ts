import path from "node:path";
import type { GitRepo } from "../../core/git-repo.ts";
import type { Context } from "../../core/rule.ts";
import { bestEffort } from "../../lib/debug.ts";
import { UserError } from "../../lib/errors.ts";
import { statOf } from "../../lib/file-names.ts";
import { type Checkpoint, kindOfPart, type Part, partsOf } from "../../state/checkpoints/format.ts";
import { projectStore, projectTree, storeOf, workTreeOf } from "../../state/checkpoints/project.ts";
import { Store } from "../../state/checkpoints/store.ts";
import { look, ownParts, record } from "../../state/checkpoints/take.ts";
import { readTimeline } from "../../state/checkpoints/timeline.ts";
import { findGitRepo } from "../../workspace/git/locate.ts";
import { foldersUp, isWithin } from "../../workspace/paths.ts";
import { GUARD_DIR } from "../../workspace/root.ts";
import { entriesOf, workAlong } from "./entries.ts";
import { addRemovedWorktrees, listOldSaves, summaryOfOld, workOfOld } from "./old-saves.ts";
import { type Summary, summaryOf } from "./summary.ts";
import type { Work } from "./work.ts";

/** Something that `undo` can take back. */
export interface Undoable {
  summary: Summary;
  /** It concerns only another worktree, which is still there. */
  isElsewhere?: boolean;
  work(): Work;
  /** What must be done before its work is restored. */
  prepare?(): void;
}

/** A submodule, a subfolder or a project that has lost its `.git` finds the store of a folder above it. */
function findStore(cwd: string, { workspace }: Context): Store | undefined {
  const own = projectStore(workspace);
  const home = workspace.realPath(workspace.home);
  for (const folder of foldersUp(workspace.realPath(cwd))) {
    const store = workTreeOf(folder, workspace) === folder ? storeOf(folder, workspace) : new Store(folder, workspace);
    // The home folder's store is for sessions that have no project.
    if (isWithin(home, folder) && findGitRepo(cwd, workspace) && own.top !== folder) break;
    if (store.find()) return store;
  }
  return findGitRepo(cwd, workspace) || statOf(path.join(workspace.root, GUARD_DIR)) ? own : undefined;
}

/** A project's checkpoints up to this moment, and the saves of the first release. */
export class History {
  readonly store: Store;
  /** The work tree that the person is in. */
  readonly top: string;
  /** Whether a checkpoint could not be read, so that some changes are missing. */
  isDamaged = false;
  private readonly noteDamage = (): void => {
    this.isDamaged = true;
  };
  private readonly timeline: Checkpoint[];
  private readonly git: GitRepo | undefined;

  constructor(cwd: string, context: Context) {
    const { workspace } = context;
    const store = findStore(cwd, context);
    if (!store) {
      const fix = "Run this where the work was. If that folder is gone, create it again, empty, and run this in it.";
      throw new UserError(`${cwd} is not in a project that has checkpoints.`, 2, fix);
    }
    this.store = store;
    const tree = projectTree(workspace);
    this.top = tree && storeOf(tree, workspace).dir === store.dir ? tree : store.top;
    this.git = findGitRepo(cwd, workspace);
    this.timeline = readTimeline(store);
    this.lookNow(context);
  }

  /** What the last calls did shows only in a checkpoint after them. */
  private lookNow(context: Context): void {
    const { store, timeline } = this;
    const latest = new Map<Part, string>(timeline.flatMap(partsOf));
    const lastOfSessions = [...new Map(timeline.map((each) => [each.session, each])).values()];
    const here = timeline.findLast((each) => this.isHere(each) && each.call);
    const also = here ? ownParts(here).filter((part) => kindOfPart(part) !== "named") : [];
    const again = lastOfSessions.filter(({ call }) => call);
    if (timeline.length === 0) return;
    const now = bestEffort(() => look(store, { trees: [], again, also }, context).checkpoint);
    if (!now || partsOf(now).every(([part, note]) => latest.get(part) === note)) return;
    timeline.push(now);
    bestEffort(() => record(store, now));
  }

  private get part(): Part {
    return `files:${this.store.relative(this.top)}`;
  }

  private isHere(checkpoint: Checkpoint): boolean {
    return ownParts(checkpoint).includes(this.part);
  }

  /** Newest first. */
  list(): Undoable[] {
    const { store, git } = this;
    const entries = entriesOf(store, this.timeline, this.noteDamage).map((entry): Undoable => {
      const summary = summaryOf(entry, store);
      const isGone = summary.worktrees.some((each) => !statOf(path.join(each, ".git")));
      const isElsewhere = git && entry.start && !this.isHere(entry.start) && hasTree(entry.start) && !isGone;
      return { summary, isElsewhere, work: () => entry.work };
    });
    const old = (git && bestEffort(() => listOldSaves(git, store))) || [];
    return entries.concat(
      old.map((save) => ({
        summary: summaryOfOld(save),
        work: () => workOfOld(git as GitRepo, save, store),
        prepare: () => addRemovedWorktrees(git as GitRepo, save, store),
      })),
    );
  }

  /** Where on the timeline a moment, a call, or the start of a session lies. `session` alone means the latest. */
  private positionOf(point: Date | string): number {
    const { timeline } = this;
    if (point instanceof Date) {
      // The checkpoint after that moment is taken, since the one before it may lack hours of a person's own work.
      const last = timeline.findLastIndex((each) => each.parts[this.part] && each.time <= point.getTime());
      return Math.min(last + 1, timeline.length - 1);
    }
    const session =
      point === "session"
        ? timeline.findLast((each) => each.session !== undefined && this.isHere(each))?.session
        : point;
    const start = timeline.findIndex((each) => each.session !== undefined && each.session === session);
    const calls = timeline.filter(({ id }) => point.length >= 4 && id.startsWith(point));
    return start < 0 && calls.length === 1 ? timeline.indexOf(calls[0] as Checkpoint) : start;
  }

  /** All that has changed in this work tree since then, and in what its calls reached. */
  since(point: Date | string): Work {
    const position = this.positionOf(point);
    if (this.timeline.length === 0) throw new UserError("There is no saved work in this project.");
    if (position < 0) {
      const fix =
        "Give an age such as 30m, a date such as 2026-03-01 14:30, `session`, or an id from `rulesmith undo --all`.";
      throw new UserError(`No call or session is called ${point}.`, 2, fix);
    }
    const later = this.timeline.slice(position);
    const own = later.filter((each) => each.parts[this.part] || !hasTree(each));
    const parts = own.flatMap((each) => (each.call ? ownParts(each) : []));
    const first = later.find((each) => each.parts[this.part]);
    return workAlong(
      this.store,
      later,
      new Set([...parts, ...(Object.keys(first?.parts ?? {}) as Part[])]),
      this.noteDamage,
    );
  }
}

const hasTree = (checkpoint: Checkpoint): boolean => ownParts(checkpoint).some((part) => part.startsWith("files:"));
