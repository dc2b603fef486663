/** A hook's record that an event reached it. */
export interface Sighting {
  /** The same for every hook that saw this event. */
  key: string;
  /** In milliseconds. */
  time: number;
  /** The installed hook's id. It is left out where the client runs one hook several times for one event. */
  via?: string;
  /** The key holds the client's id for the event, so sightings of it match however far apart they are. */
  hasId?: boolean;
}

/** Hooks that start further apart than this are answering different events. */
const SAME_EVENT_MS = 15_000;
const MAX_EVENTS_PER_KEY = 50;

/**
 * A project's install and a person's may both see one event. Given sightings in order, the function tells whether each
 * repeats an earlier one. When the same hook sees a key again, that is a new event.
 */
export function repeatFinder(): (sighting: Sighting) => boolean {
  const recent = new Map<string, { time: number; seenBy: Sighting["via"][] }[]>();
  return ({ key, time, via, hasId }) => {
    const events = (recent.get(key) ?? []).filter((event) => hasId || time - event.time <= SAME_EVENT_MS);
    const same = events.find(({ seenBy }) => via === undefined || !seenBy.includes(via));
    if (same) same.seenBy.push(via);
    else recent.set(key, [...events.slice(-MAX_EVENTS_PER_KEY), { time, seenBy: [via] }]);
    return same !== undefined;
  };
}
