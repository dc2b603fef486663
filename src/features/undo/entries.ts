import path from "node:path";
import { debug } from "../../lib/debug.ts";
import { shortHash } from "../../lib/hash.ts";
import { FilesComparer } from "../../state/checkpoints/compare.ts";
import {
  ABSENT,
  type Checkpoint,
  kindOfPart,
  type Part,
  partsOf,
  placeOfPart,
  type Values,
} from "../../state/checkpoints/format.ts";
import type { Store } from "../../state/checkpoints/store.ts";
import { ownParts } from "../../state/checkpoints/take.ts";
import { isWithin } from "../../workspace/paths.ts";
import { changedNames, extend, isEmpty, noWork, type Work } from "./work.ts";

/** What one call changed, or what changed while no call ran. */
export interface Entry {
  id: string;
  time: number;
  /** The checkpoint before the call. */
  start?: Checkpoint;
  work: Work;
}

/** One change between two checkpoints. `path` is what a call's scope is held against. */
interface Step {
  path: string;
  addTo(work: Work): void;
}

/** Reads what changed in each part from one checkpoint to the next. */
class Stepper {
  private readonly store: Store;
  private readonly notes = new Map<Part, { note: string; time: number }>();
  private readonly comparers = new Map<Part, FilesComparer>();
  private readonly onDamage: () => void;

  constructor(store: Store, onDamage: () => void) {
    this.store = store;
    this.onDamage = onDamage;
  }

  stepsTo(part: Part, note: string, time: number): Step[] {
    const last = this.notes.get(part);
    this.notes.set(part, { note, time });
    try {
      return last === undefined || last.note === note ? [] : this.between(part, last.note, note, last.time);
    } catch (error) {
      // One damaged checkpoint must not hide the others.
      debug(error);
      this.onDamage();
      this.comparers.delete(part);
      return [];
    }
  }

  private between(part: Part, from: string, to: string, seen: number): Step[] {
    const { store } = this;
    const [kind, place] = [kindOfPart(part), store.absolute(placeOfPart(part))];
    const fileStep = (file: string, before: string, after: string, top?: string): Step => ({
      path: file,
      addTo: (work) => extend(work.files, file, { before, after, seen, ...(top && { top }) }),
    });
    if (kind === "files") {
      const comparer = this.comparers.get(part) ?? new FilesComparer(store);
      this.comparers.set(part, comparer);
      return comparer
        .compare(from, to)
        .map(({ name, before, after }) => fileStep(path.join(place, name), before, after, place));
    }
    const change = { before: store.readNote<Values>(from), after: store.readNote<Values>(to) };
    if (kind === "named") {
      return changedNames(change).map((name) =>
        fileStep(store.absolute(name), change.before[name] ?? ABSENT, change.after[name] ?? ABSENT),
      );
    }
    const addTo = (work: Work) => extend(kind === "refs" ? work.refs : work.checkouts, place, change);
    return [{ path: kind === "refs" ? place : path.join(place, ".git"), addTo }];
  }
}

/** A call whose changes may still be to come. */
interface OpenCall {
  entry: Entry & { start: Checkpoint };
  scope?: string[];
  /** The checkpoint that saw it end, if one did. */
  end?: Checkpoint;
  /** Its session has gone on to another call. Calls can run side by side, so it may still change what it named. */
  isPassed?: boolean;
}

/** A call that its session has passed comes last. It may never have run, as when the person refused it. */
function ownerOf(step: Step, open: OpenCall[]): OpenCall | undefined {
  const naming = open.filter(({ scope }) => scope?.some((each) => isWithin(step.path, each)));
  return (
    naming.findLast(({ isPassed }) => !isPassed) ??
    open.findLast(({ scope, isPassed }) => !scope && !isPassed) ??
    naming.at(-1)
  );
}

/** Files saved by name come first. An ignored file that a call makes tracked only looks new to its work tree. */
const namedFirst = (checkpoint: Checkpoint): [Part, string][] =>
  partsOf(checkpoint).sort(([a], [b]) => Number(kindOfPart(b) === "named") - Number(kindOfPart(a) === "named"));

function endsOf(timeline: Checkpoint[]): Map<Checkpoint, Checkpoint> {
  const starts = new Map<string, Checkpoint>();
  const ends = new Map<Checkpoint, Checkpoint>();
  for (const each of timeline) {
    const start = starts.get(`${each.session} ${each.ends}`);
    if (start && !ends.has(start)) ends.set(start, each);
    if (each.call) starts.set(`${each.session} ${each.call.key}`, each);
  }
  return ends;
}

/** All that changed along a timeline, each change under the call that made it. Newest first. */
export function entriesOf(store: Store, timeline: Checkpoint[], onDamage: () => void): Entry[] {
  const stepper = new Stepper(store, onDamage);
  const ends = endsOf(timeline);
  const openCalls = new Map<Part, OpenCall[]>();
  const entries: Entry[] = [];
  for (const checkpoint of timeline) {
    const { id, time, call, session } = checkpoint;
    const between: Entry = { id: shortHash(id).slice(0, 7), time, work: noWork() };
    const entry = { id, time, start: checkpoint, work: noWork() };
    entries.push(between, entry);
    for (const [part, note] of namedFirst(checkpoint)) {
      const open = openCalls.get(part) ?? [];
      const steps = stepper.stepsTo(part, note, time);
      for (const step of steps) step.addTo((ownerOf(step, open)?.entry ?? between).work);
      const still = open.filter(({ end }) => (end ? end !== checkpoint : steps.length === 0));
      for (const each of still) each.isPassed ||= !each.end && each.entry.start.session === session;
      if (call && ownParts(checkpoint).includes(part))
        still.push({ entry, scope: call.scope?.map((name) => store.absolute(name)), end: ends.get(checkpoint) });
      openCalls.set(part, still);
    }
    // An end that could not look at a part closes the call all the same.
    if (checkpoint.ends) {
      const start = [...openCalls].filter(([, open]) => open.some(({ end }) => end === checkpoint));
      for (const [part, open] of start)
        openCalls.set(
          part,
          open.filter(({ end }) => end !== checkpoint),
        );
    }
  }
  return entries.filter(({ work }) => !isEmpty(work)).reverse();
}

/** All that changed in these parts along a timeline, as one. */
export function workAlong(store: Store, timeline: Checkpoint[], parts: Set<Part>, onDamage: () => void): Work {
  const stepper = new Stepper(store, onDamage);
  const work = noWork();
  for (const checkpoint of timeline) {
    for (const [part, note] of namedFirst(checkpoint))
      if (parts.has(part)) for (const step of stepper.stepsTo(part, note, checkpoint.time)) step.addTo(work);
  }
  return work;
}
