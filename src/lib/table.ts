/** A list of names, or a table of them. */
export interface Names {
  includes(name: string): boolean;
}

export interface Table<Entry> extends Names {
  get(name: string): Entry | undefined;
}

/** A table whose keys may list several programs. */
export function byName<Entry>(entries: Record<string, Entry>): Table<Entry> {
  const map = new Map<string, Entry>();
  // A hook call asks few of the tables, so each is filled on its first use.
  const filled = (): Map<string, Entry> => {
    if (map.size === 0)
      for (const [names, entry] of Object.entries(entries)) for (const name of names.split(" ")) map.set(name, entry);
    return map;
  };
  return { get: (name) => filled().get(name), includes: (name) => filled().has(name) };
}

export const anyOf = (...lists: Names[]): Names => ({ includes: (name) => lists.some((list) => list.includes(name)) });

/** A table's entry for a word from outside, which may be `constructor` as well as anything else. */
export const entryOf = <Entry>(
  table: Record<string, Entry> | undefined,
  word: string | undefined,
): Entry | undefined => (table && word !== undefined && Object.hasOwn(table, word) ? table[word] : undefined);

/** Whether a parsed value is an object with keys, and not a list or null. */
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
